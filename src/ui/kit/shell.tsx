import { ChartColumn, Download, History, ListChecks, Settings, Upload } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { t } from './strings';
import './shell.css';

const PLACES = [
  { id: 'history', icon: History, href: 'history.html' },
  { id: 'overview', icon: ChartColumn, href: 'history.html?view=overview' },
  { id: 'review', icon: ListChecks, href: 'history.html?view=review' },
  { id: 'import', icon: Upload, href: 'history.html?view=import' },
  { id: 'export', icon: Download, href: 'history.html?view=export' },
  { id: 'settings', icon: Settings, href: 'settings.html' },
] as const;

export type Place = (typeof PLACES)[number]['id'];

export const placeName = (place: Place): string => t(place);

export function Logo({ size = 26 }: { size?: number }): VNode {
  return <img src="icons/waymark.svg" alt="" width={size} height={size} />;
}

interface Props {
  current: Place;
  /** Other addresses for some places, to carry a filter along. */
  hrefs?: Partial<Record<Place, string>>;
  banner?: ComponentChildren;
  /** The view, with its own h1. */
  children: ComponentChildren;
}

export function Shell({ current, hrefs, banner, children }: Props): VNode {
  return (
    <>
      <header class="shell-bar">
        <span class="shell-brand">
          <Logo />
          <span>Waymark</span>
        </span>
        <nav aria-label="Waymark">
          {PLACES.map(({ id, icon: Icon, href }) => (
            <a
              key={id}
              href={hrefs?.[id] ?? href}
              aria-current={id === current ? 'page' : undefined}
            >
              <Icon size={16} />
              <span>{t(id)}</span>
            </a>
          ))}
        </nav>
      </header>
      <main class="shell-main">
        <div class="shell-banner">{banner}</div>
        {children}
      </main>
    </>
  );
}
