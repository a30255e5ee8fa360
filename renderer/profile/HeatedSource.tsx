import { memo, type CSSProperties } from 'react';
import { baseName } from '../../shared/paths';
import type { Profile } from '../../shared/profile/model';
import { LINE_COLUMNS, sourceRows } from '../../shared/profile/text';
import { LineLink } from './LineLink';

interface Props {
  readonly profile: Profile;
  readonly file: string;
  readonly linked: boolean;
}

/** A file as it was profiled, with each line's figures before it. */
export const HeatedSource = memo(function HeatedSource({ profile, file, linked }: Props) {
  // The room is the source's, where a column has nothing to say.
  const columns = LINE_COLUMNS.filter(({ text }, i) => !i || profile.lines.some(text));
  return (
    <div
      className="profile-source"
      tabIndex={0}
      role="region"
      aria-label={`Lines of ${baseName(file)}`}
    >
      <table>
        <thead>
          <tr>
            <th scope="col">Line</th>
            {columns.map(({ title, meaning, basis }) => (
              <th key={title} scope="col" title={`${meaning} (${basis})`}>
                {title}
              </th>
            ))}
            <th scope="col">{baseName(file)}</th>
          </tr>
        </thead>
        <tbody>
          {sourceRows(profile, file, 1).map(({ line, text, figures, afterGap }) => (
            <tr
              key={line}
              className={afterGap ? 'gap' : ''}
              style={{ '--heat': figures?.heat ?? 0 } as CSSProperties}
            >
              <th scope="row">
                <LineLink {...{ file, line }} linked={linked && !!figures}>
                  {line}
                </LineLink>
              </th>
              {columns.map((column) => (
                <td
                  key={column.title}
                  className={figures && column.isPoor?.(figures) ? 'poor' : ''}
                >
                  {figures && column.text(figures)}
                </td>
              ))}
              <td>
                <code>{text}</code>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
});
