const PATHS = {
  close: 'M4 4l8 8M12 4l-8 8',
  fold: 'M6 3.500l4.500 4.500-4.500 4.500',
  more: 'M3 8h.5M7.750 8h.5M12.500 8h.5',
  left: 'M2 3h12v10H2zM6 3v10',
  right: 'M2 3h12v10H2zM10 3v10',
  branch: 'M5 2v12M5 10c0-3 6-1 6-5V2',
  stitch: 'M1 8h14M5.500 4l-2 8M9 4l-2 8M12.500 4l-2 8',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg className={`icon ${name}-icon`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
