import type { ComponentChildren, VNode } from 'preact';

interface Props {
  id: string;
  title: string;
  intro?: string;
  children: ComponentChildren;
}

export function Section({ id, title, intro, children }: Props): VNode {
  return (
    <section id={id} class="card stack settings-card">
      <header>
        <h2>{title}</h2>
        {intro && <p class="muted">{intro}</p>}
      </header>
      {children}
    </section>
  );
}
