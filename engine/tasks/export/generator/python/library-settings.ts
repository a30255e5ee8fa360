import type { Library } from '../lines';
import { TIMED_RUNS } from '../settings';

const python = String.raw;

/** The command line, and what `--time` and `--dump` do. */
export const SETTINGS: Library = {
  settings: python`
settings = argparse.Namespace()`,

  read_settings: python`
def read_settings():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("device", nargs="?", default="")
    parser.add_argument("--time", action="store_true")
    parser.add_argument("--runs", type=int, dest="timed", metavar="COUNT")
    # The program leaves the working directory, to find its kernels.
    parser.add_argument("--dump", type=os.path.abspath, metavar="FOLDER")
    parser.parse_args(namespace=settings)
    if settings.timed is None:
        settings.timed = ${TIMED_RUNS.usual} if settings.time else 0
    elif not 1 <= settings.timed <= ${TIMED_RUNS.most}:
        sys.exit("--runs takes a count from 1 to ${TIMED_RUNS.most}.")
    settings.runs = settings.timed + 1  # The first warms up.
    try:
        if settings.dump:
            os.makedirs(settings.dump, exist_ok=True)
    except OSError:
        sys.exit(f"Can't write to the folder {settings.dump}.")`,

  dump: python`
def dump(name, array, size):
    if settings.dump:
        array.tofile(os.path.join(settings.dump, name))
        print(f"Wrote {name}, {size} bytes.")`,

  timers: python`
# By kernel: the events of the run that is under way, and each earlier run's launches and their mean.
timers = collections.defaultdict(lambda: ([], []))`,

  timed: python`
def timed(kernel, event):
    if settings.timed:
        timers[kernel][0].append(event)
    return event`,

  collect_times: python`
def collect_times(run):
    """The first run is left out, as a driver may still compile during it."""
    for events, runs in timers.values():
        if run and events:
            cl.wait_for_events(events)
            # No real clock is in its first microsecond, but rusticl's always is.
            if all(1000 <= event.profile.start <= event.profile.end for event in events):
                times = [event.profile.end - event.profile.start for event in events]
                runs.append((len(times), np.mean(times) / 1000))
        events.clear()`,

  print_times: python`
def print_times():
    for kernel, (_, runs) in timers.items():
        if not runs:
            print(f"{kernel}: the driver gives no usable times.")
            continue
        launches, times = zip(*runs)
        print(
            f"{kernel}: median {np.median(times):.3f} us a launch, least {min(times):.3f} us.",
            f"Launches: {launches[-1]}. Runs: {len(runs)}.",
        )`,
};
