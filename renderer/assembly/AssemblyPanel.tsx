import { Binary, Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { kernelFacts, type AssemblyReport } from '../../shared/assembly/model';
import { formatBytes } from '../../shared/format';
import { isError } from '../../shared/problem';
import { useJob } from '../job/store';
import { Banner } from '../ui/Banner';
import { IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Select } from '../ui/Field';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { isPanelShown, useLayout } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { ListingView } from './ListingView';
import { refreshAssembly, saveBinary, useAssembly } from './store';
import './assembly.css';

function Compiled({ report: { assembly, build, problems } }: { report: AssemblyReport }) {
  const loading = useAssembly(({ underWay }) => !!underWay);
  const failure = problems.find(isError)?.message;
  const [kernelName, setKernelName] = useState<string>();
  const [form, setForm] = useState<string>();
  const { kernels } = build!;
  const kernel = kernels.find(({ name }) => name === kernelName) ?? kernels[0];
  const listings = assembly!.listings.filter((one) => !one.kernel || one.kernel === kernel?.name);
  const listing = listings.find(({ title }) => title === form) ?? listings[0];
  const facts = kernel ? kernelFacts(kernel, assembly!.resources[kernel.name]) : [];
  return (
    <>
      <Toolbar label="Assembly">
        {kernels.length > 0 && (
          <Select
            aria-label="Compiled kernel"
            options={kernels.map(({ name }) => name)}
            value={kernel?.name}
            onChoose={setKernelName}
          />
        )}
        {listings.length > 0 && (
          <Select
            aria-label="Form"
            options={listings.map(({ title }) => title)}
            value={listing?.title}
            onChoose={setForm}
          />
        )}
        <span className="spacer" />
        {loading && <Spinner />}
        <span className="muted">{formatBytes(assembly!.binary.length)}</span>
        <IconButton icon={Download} label="Save Binary" onClick={() => void attempt(saveBinary)} />
      </Toolbar>
      {failure && <Banner>This is the last build that worked. Since then: {failure}</Banner>}
      <dl className="assembly-facts">
        {facts.map(([label, value]) => (
          <div key={label} className={label === 'Spills' && value !== 'none' ? 'costly' : ''}>
            <dt>{label}</dt> <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {listing?.text ? (
        <ListingView text={listing.text} kernel={kernel?.name} />
      ) : (
        <EmptyState title={listing ? `${listing.title} can't be shown` : 'No readable form'}>
          {listing?.missing ?? "This driver's binary is in a format of its own. You can save it."}
        </EmptyState>
      )}
    </>
  );
}

export function AssemblyPanel() {
  const inView = useLayout(() => isPanelShown('assembly'));
  const jobPath = useJob((job) => job.jobPath);
  const buildCount = useJob((job) => job.buildCount);
  useEffect(() => {
    if (inView) void attempt(refreshAssembly);
  }, [inView, jobPath, buildCount]);

  const { report, underWay } = useAssembly();
  const failure = report?.problems.find(isError)?.message;
  if (report?.assembly) return <Compiled report={report} />;
  if (underWay) {
    return (
      <EmptyState title="Compiling">
        <Spinner />
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Binary} title={failure ? 'The program does not build' : 'No program'}>
      {failure ?? 'Open a kernel to see what the driver compiles it to.'}
    </EmptyState>
  );
}
