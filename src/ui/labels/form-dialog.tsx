import type { ComponentChildren, VNode } from 'preact';
import { Button, Dialog } from '../kit';
import { t } from './strings';

interface Props {
  title: string;
  /** A button that stands apart from Cancel and Save. */
  aside?: ComponentChildren;
  children: ComponentChildren;
  onSave: () => void;
  onClose: () => void;
}

export function FormDialog({ title, aside, children, onSave, onClose }: Props): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSave();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        <div class="cluster dialog-actions">
          <span class="labels-aside">{aside}</span>
          <Button onClick={onClose}>{t('cancel')}</Button>
          <Button variant="primary" type="submit">
            {t('save')}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
