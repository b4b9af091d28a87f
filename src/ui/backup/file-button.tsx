import { Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from '../kit';

interface Props {
  name: string;
  label: string;
  disabled: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ name, label, disabled, onFile }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} disabled={disabled} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        name={name}
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          // So that choosing the same file again is a change.
          currentTarget.value = '';
          if (file) onFile(file);
        }}
      />
    </>
  );
}
