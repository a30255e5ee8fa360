import { SearchX } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import type { Topic } from '../../shared/problem';
import { ManualLink } from '../manual/ManualLink';
import { EmptyState } from '../ui/EmptyState';
import { Field, Input } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { contributions } from '../workbench/registry';
import { usePlaceRows } from './places';
import { SettingRow } from './SettingRow';
import { shortcutRows } from './shortcuts';
import { matches, SHORTCUTS, useSettingsPage } from './store';
import './settings.css';

interface Section {
  readonly title: string;
  readonly topic?: Topic;
  readonly note?: string;
  readonly rows: readonly ReactElement[];
}

function settingSections(search: string, onlyChanged: boolean): Section[] {
  const groups = contributions('settings');
  return [...new Set(groups.map(({ title }) => title))].map((title) => {
    const parts = groups.filter((group) => group.title === title);
    const rows = parts
      .flatMap(({ settings }) => settings)
      .filter(({ read, usual }) => !onlyChanged || read() !== usual)
      .filter(({ title: name, about, control }) =>
        matches(search, title, name, about, Array.isArray(control) ? control.join() : ''),
      )
      .map((setting) => <SettingRow key={setting.title} setting={setting} />);
    return { title, topic: parts.find(({ topic }) => topic)?.topic, rows };
  });
}

export function SettingsPage() {
  const { search, onlyChanged, opened } = useSettingsPage();
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const others: Section[] = [
    {
      title: 'Programs and folders',
      topic: 'cli.md#environment',
      note: 'To change one of these, start the app with the variable or option that its row names.',
      rows: usePlaceRows(search, opened),
    },
    {
      title: SHORTCUTS,
      topic: 'workspace.md#shortcuts',
      note: 'Views such as Timeline and Results have further keys. Press F1 in a view to read about it.',
      rows: shortcutRows(search),
    },
  ];
  const sections = [...settingSections(search, onlyChanged), ...(onlyChanged ? [] : others)].filter(
    ({ rows }) => rows.length,
  );

  function goTo(title: string) {
    const section = list.current!.querySelector<HTMLElement>(`section[aria-label="${title}"]`)!;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }
  useEffect(() => {
    if (opened) field.current!.focus();
  }, [opened]);
  useEffect(() => {
    list.current!.scrollTop = 0;
  }, [search]);

  return (
    <div className="settings-page">
      <Toolbar label="Search">
        <Input
          ref={field}
          aria-label="Search settings"
          placeholder="Search settings and shortcuts"
          value={search}
          onChange={({ target }) => useSettingsPage.setState({ search: target.value })}
        />
        <Field label="Only changed">
          <input
            type="checkbox"
            checked={onlyChanged}
            onChange={() => useSettingsPage.setState({ onlyChanged: !onlyChanged })}
          />
        </Field>
      </Toolbar>
      <nav aria-label="Sections">
        {sections.map(({ title }) => (
          <button key={title} type="button" onClick={() => goTo(title)}>
            {title}
          </button>
        ))}
      </nav>
      <div ref={list} className="settings-list">
        {sections.map(({ title, topic, note, rows }) => (
          <section key={title} aria-label={title} tabIndex={-1}>
            <header>
              <h3>{title}</h3>
              {topic && <ManualLink topic={topic} />}
            </header>
            {note && <p className="muted">{note}</p>}
            {rows}
          </section>
        ))}
        {!sections.length && (
          <EmptyState icon={SearchX} title={search ? 'Nothing matches' : 'Nothing is changed'}>
            {search
              ? "Try fewer words. A job's own options are in its launch panel."
              : 'Every setting has its default.'}
          </EmptyState>
        )}
      </div>
    </div>
  );
}
