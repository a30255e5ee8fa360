import { Bug, ShieldCheck } from 'lucide-react';
import { useEffect, useState } from 'react';
import {
  holdersOf,
  readElement,
  SAME_PLACE_CAVEAT,
  type ComparedElement,
} from '../../shared/compare/element';
import type { CompareReport } from '../../shared/compare/model';
import { deviceLabel, elementText } from '../../shared/compare/wording';
import type { ListedDevice } from '../../shared/device/model';
import { messageOf } from '../../shared/problem';
import { listOf } from '../../shared/text/quote';
import { checkOnDevice } from '../check/actions';
import { startCheck } from '../check/store';
import { debugWriter } from '../debug/actions';
import { pickDevice, useDevices } from '../devices/store';
import { call } from '../ipc';
import { useJob } from '../job/store';
import { useTurn } from '../tasks/turns';
import { IconButton } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { keepChosen } from './choice';
import { useComparison } from './store';

interface Props {
  readonly report: CompareReport;
  readonly buffer: string;
  readonly index: number;
}

/** The last element that was read. It stays while the next is on its way. */
function useElement({ report: { held, outcomes }, buffer, index }: Props) {
  const [read, setRead] = useState<ComparedElement | string>();
  useEffect(() => {
    let wanted = true;
    void readElement({ held: held!, outcomes }, { buffer, index }, (at) => call('results.page', at))
      .catch(messageOf)
      .then((found) => wanted && setRead(found));
    return () => void (wanted = false);
  }, [held, outcomes, buffer, index]);
  return read;
}

/** By itself it would get the job's sizes for a GPU, in which the element is another. */
const runsOtherSizes = ({ types, simulator }: ListedDevice, report?: CompareReport) =>
  !!report?.withoutGpuSizes && types.includes('gpu') && !simulator;

/** Debug and Check work on the toolbar's device, so these choose it first. */
function DeviceButtons({ device, element }: { device: ListedDevice; element: ComparedElement }) {
  const listed = useDevices(({ listing }) =>
    listing?.devices.some(({ key }) => key === device.key),
  );
  const running = useTurn((turn) => turn.running);
  const { jobPath, report } = useComparison();
  const inFront = useJob((job) => job.jobPath === jobPath);
  const button = (icon: typeof Bug, label: string, run: () => unknown) => (
    <IconButton
      {...{ icon, label }}
      disabled={running || !inFront}
      onClick={() => {
        keepChosen();
        if (listed) pickDevice(device.key);
        void attempt(run);
      }}
    />
  );
  const name = deviceLabel(device);
  if (device.simulator) return button(ShieldCheck, 'Check in the simulator', () => startCheck());
  return (
    <>
      {!runsOtherSizes(device, report) &&
        button(Bug, `Debug the work-item that wrote this on ${name}`, () => debugWriter(element))}
      {button(ShieldCheck, `Check on ${name}`, () => checkOnDevice())}
    </>
  );
}

/** What each device gave for one element, and what the inputs held at its place. */
export function ElementValues(props: Props) {
  const element = useElement(props);
  if (typeof element !== 'object') return element && <p role="alert">{element}</p>;
  const { values, inputs, otherInputs } = element;
  const holders = holdersOf(props.report.outcomes, element.buffer);
  return (
    <>
      <table aria-label="Values at the element">
        <tbody>
          <tr>
            <th colSpan={3} scope="rowgroup" className="mono">
              {elementText(element)}
            </th>
          </tr>
          {values.map(({ device, value, sameAsReference }, i) => (
            <tr key={device}>
              <th scope="row">
                {device}
                {i === 0 && <span className="muted"> (reference)</span>}
              </th>
              <td className={`mono ${sameAsReference ? '' : 'differs'}`}>{value}</td>
              <td>
                <DeviceButtons device={holders[i]!.device} element={element} />
              </td>
            </tr>
          ))}
        </tbody>
        {inputs.length > 0 && (
          <tbody>
            <tr>
              <th colSpan={3} scope="rowgroup">
                Inputs at the same place
              </th>
            </tr>
            {inputs.map((input) => (
              <tr key={input.buffer}>
                <th scope="row" className="mono">
                  {elementText(input)}
                </th>
                <td className="mono">{input.value}</td>
                <td />
              </tr>
            ))}
          </tbody>
        )}
      </table>
      <p className="muted">
        {inputs.length > 0 && `${SAME_PLACE_CAVEAT} `}
        {otherInputs.length > 0 &&
          `There is no such place in ${listOf(otherInputs, 'or')}: the shapes differ. `}
        Debug shows what the work-item read, and Check looks for races and bad accesses.
        {holders.some(({ device }) => runsOtherSizes(device, props.report)) &&
          ' To debug on a GPU, give the job sizes that do not depend on GPU, and compare again.'}
      </p>
    </>
  );
}
