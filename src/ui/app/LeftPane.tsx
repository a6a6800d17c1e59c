import { Outline } from '../outline/Outline';
import { SearchResults } from '../search/SearchResults';
import { useApp } from './store';

export function LeftPane() {
  const query = useApp((state) => state.query.trim());
  return (
    <nav className="left" aria-label="Find your way">
      {query ? <SearchResults query={query} /> : <Outline />}
    </nav>
  );
}
