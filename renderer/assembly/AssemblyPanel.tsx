import { Binary, Columns2, Download } from 'lucide-react';
import { useEffect } from 'react';
import { kernelFacts, listingsOf, type AssemblyReport } from '../../shared/assembly/model';
import type { KernelInfo } from '../../shared/kernel';
import { isError } from '../../shared/problem';
import { GPUS, VENDORS } from '../../shared/resources/gpus';
import { useJob } from '../job/store';
import { Banner } from '../ui/Banner';
import { IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Select } from '../ui/Field';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { runCommand } from '../workbench/commands';
import { dockOf, useLayout, usePanelShown } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { ListingView } from './ListingView';
import { OccupancyChart } from './OccupancyChart';
import { refreshAssembly, saveBinary, useAssembly, useChoice } from './store';
import './assembly.css';

function TargetSelect() {
  const { target = '' } = useChoice();
  return (
    <Select
      aria-label="Compile for"
      className="assembly-target"
      options={[['', 'The device']]}
      value={target}
      onChoose={(name) => useChoice.setState({ target: name || undefined })}
    >
      {Object.entries(VENDORS).map(([vendor, title]) => (
        <optgroup key={vendor} label={title}>
          {GPUS.filter((gpu) => gpu.vendor === vendor).map(({ name, title }) => (
            <option key={name} value={name}>{`${name}: ${title}`}</option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}

function Facts({ kernel, report }: { kernel: KernelInfo; report: AssemblyReport }) {
  const resources = report.resources?.[kernel.name];
  const { compiler, bySize, notes = [] } = resources ?? {};
  const basis = compiler ? `Estimated with ${compiler}.` : "The driver's own figures.";
  return (
    <>
      <dl className="assembly-facts">
        {kernelFacts(kernel, report).map(([label, value, known]) => (
          <div
            key={label}
            title={known}
            className={label === 'Spills' && value !== 'none' ? 'costly' : ''}
          >
            <dt>{label}</dt> <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {resources && (bySize || notes.length > 0) && (
        <details className="assembly-details">
          <summary>{bySize ? `${basis} Occupancy is modelled.` : basis}</summary>
          <OccupancyChart resources={resources} />
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </details>
      )}
    </>
  );
}

function Nothing() {
  const { report, underWay } = useAssembly();
  const failure = report?.problems.find(isError);
  if (underWay) {
    return (
      <EmptyState title="Compiling">
        <Spinner />
      </EmptyState>
    );
  }
  if (!failure) {
    return (
      <EmptyState icon={Binary} title="No program">
        Open a kernel to see what it is compiled to.
      </EmptyState>
    );
  }
  const title = report?.target ? `No assembly for ${report.target}` : 'The program does not build';
  const line = failure.line ? `Line ${failure.line}: ` : '';
  return (
    <EmptyState icon={Binary} title={title}>
      {[line + failure.message, ...(failure.hints ?? [])].join(' ')}
    </EmptyState>
  );
}

export function AssemblyPanel() {
  const inView = usePanelShown('assembly');
  const beside = useLayout((layout) => dockOf('assembly', layout) === 'side');
  const jobPath = useJob((job) => job.jobPath);
  const buildCount = useJob((job) => job.buildCount);
  const { target, kernel: kernelName, form } = useChoice();
  useEffect(() => {
    if (inView) void attempt(() => refreshAssembly({ target, lines: true }));
  }, [inView, jobPath, buildCount, target]);

  const { report: latest, underWay } = useAssembly();
  // Another target's code must not be taken for this one's meanwhile.
  const report = latest?.assembly && latest.target === target ? latest : undefined;
  const kernels = report?.build!.kernels ?? [];
  const kernel = kernels.find(({ name }) => name === kernelName) ?? kernels[0];
  const listings = report ? listingsOf(report.assembly!, kernel?.name) : [];
  const listing = listings.find(({ title }) => title === form) ?? listings[0];
  const failure = report?.problems.find(isError)?.message;
  return (
    <>
      <Toolbar label="Assembly">
        <TargetSelect />
        {kernels.length > 0 && (
          <Select
            aria-label="Compiled kernel"
            options={kernels.map(({ name }) => name)}
            value={kernel?.name}
            onChoose={(name) => useChoice.setState({ kernel: name })}
          />
        )}
        {listings.length > 0 && (
          <Select
            aria-label="Form"
            options={listings.map(({ title }) => title)}
            value={listing?.title}
            onChoose={(title) => useChoice.setState({ form: title })}
          />
        )}
        <span className="spacer" />
        {report && underWay && <Spinner />}
        {report && (
          <IconButton
            icon={Download}
            label="Save Binary"
            onClick={() => void attempt(saveBinary)}
          />
        )}
        {!beside && (
          <IconButton
            icon={Columns2}
            label="Show Beside the Source"
            onClick={() => runCommand('assembly.beside')}
          />
        )}
      </Toolbar>
      {failure && <Banner>This is the last build that worked. Since then: {failure}</Banner>}
      {report && kernel && <Facts kernel={kernel} report={report} />}
      {!report ? (
        <Nothing />
      ) : listing?.text ? (
        <ListingView
          listing={listing}
          sources={inView ? report.assembly!.sources : undefined}
          kernel={kernel?.name}
        />
      ) : (
        <EmptyState title={listing ? `${listing.title} can't be shown` : 'No readable form'}>
          {listing?.missing ?? "This driver's binary is in a format of its own. You can save it."}
        </EmptyState>
      )}
    </>
  );
}
