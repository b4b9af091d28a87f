import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Field } from '../../kit';
import { t } from '../strings';

interface Dates {
  from: string;
  to: string;
}

/** A year that is half typed, such as 0002, falls outside these and is not passed on. */
const [EARLIEST, LATEST] = ['1970-01-01', '2199-12-31'];

export function DateFields({
  from,
  to,
  onChange,
}: Dates & { onChange: (dates: Dates) => void }): VNode {
  const [typed, setTyped] = useState<Dates>({ from, to });
  useLayoutEffect(() => setTyped({ from, to }), [from, to]);
  return (
    <div class="date-fields">
      {(['from', 'to'] as const).map((end) => (
        <Field key={end} label={t(end)}>
          <input
            type="date"
            min={EARLIEST}
            max={LATEST}
            value={typed[end].includes('T') ? '' : typed[end]}
            onChange={({ currentTarget: { value, validity } }) => {
              setTyped({ ...typed, [end]: value });
              if (validity.valid) onChange({ from, to, [end]: value });
            }}
          />
        </Field>
      ))}
    </div>
  );
}
