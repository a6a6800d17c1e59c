import { useState, type MouseEvent } from 'react';
import { formatCost, formatDollars } from '../../core/conversation/requests';
import type { Point } from '../../core/reports/usage/chart';
import { formatNumber, shortNumber } from '../../core/text/words';
import { dotted } from '../common/lists';
import { show } from '../common/places';
import { onKeys } from '../common/use-list-keys';

const WIDTH = 340;
const PLOT = 64;
/** The baselines of the two plots. */
const CONTEXT = 98;
const COST = 190;

const describe = ({ turn, context, spent, cacheMiss, isCompacted }: Point): string =>
  dotted(
    turn && `Turn ${turn}`,
    `${formatNumber(context)} tokens of context`,
    `${formatCost(spent)} so far`,
    cacheMiss,
    isCompacted && 'Then compacted',
  );

/** Context size and running cost. It is one slider: arrows move along it, and Enter or a click goes there. */
export function Chart({ points }: { points: Point[] }) {
  const [chosen, setChosen] = useState(Infinity);
  const within = (index: number): number => Math.max(0, Math.min(points.length - 1, index));
  const current = within(chosen);
  const { spent: total } = points.at(-1)!;
  const hasCost = total.dollars > 0;
  const largest = Math.max(1, ...points.map(({ context }) => context));
  const step = WIDTH / points.length;
  const bottom = hasCost ? COST : CONTEXT;
  const area = (base: number, share: (point: Point) => number): string =>
    `M0 ${base}${points.map((point, index) => `V${base - share(point) * PLOT}H${(index + 1) * step}`).join('')}V${base}Z`;
  function pointedAt({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return within(Math.floor(((clientX - left) / width) * points.length));
  }
  const move = (by: number) => () => setChosen(within(current + by));
  const goThere = () => show(points[current]!);
  const arrows = { ArrowLeft: move(-1), ArrowDown: move(-1), ArrowRight: move(1), ArrowUp: move(1) };
  const leaps = { PageDown: move(-10), PageUp: move(10), Home: move(-Infinity), End: move(Infinity) };
  return (
    <div className="chart">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Context and cost over the session"
        aria-description="Press Enter to go to the turn."
        aria-valuemin={1}
        aria-valuemax={points.length}
        aria-valuenow={current + 1}
        aria-valuetext={describe(points[current]!)}
        onKeyDown={onKeys({ ...arrows, ...leaps, Enter: goThere, ' ': goThere })}
        onPointerMove={(event) => setChosen(pointedAt(event))}
        onClick={(event) => show(points[pointedAt(event)]!)}
      >
        <svg viewBox={`0 0 ${WIDTH} ${bottom + 2}`} aria-hidden="true">
          <text y={12}>Context, up to {shortNumber(largest)} tokens</text>
          <path className="plot" d={area(CONTEXT, ({ context }) => context / largest)} />
          {hasCost && <text y={COST - PLOT - 8}>Cost so far, up to {formatDollars(total.dollars)}</text>}
          {hasCost && <path className="plot" d={area(COST, ({ spent }) => spent.dollars / total.dollars)} />}
          {points.map(({ isCompacted, cacheMiss }, index) => (
            <g key={index}>
              {isCompacted && (
                <path className="compaction" d={`M${Math.min(WIDTH - 1, (index + 1) * step)} 20V${CONTEXT}`} />
              )}
              {cacheMiss && <path className="miss" d={`M${(index + 0.5) * step - 4} 22h8l-4 8Z`} />}
            </g>
          ))}
          <rect className="cursor" x={current * step} y={20} width={step} height={bottom - 20} />
        </svg>
      </div>
      <small className="line">
        <span>
          <span className="compaction">┊</span> compaction
        </span>
        <span>
          <span className="miss">▼</span> cache miss
        </span>
        <span className="push">Click to go to the turn</span>
      </small>
      <p className="reading">{describe(points[current]!)}</p>
    </div>
  );
}
