/** Gives a function that runs actions one at a time, in order. One that fails holds up no other. */
export function createSerialQueue() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(action: () => Result | Promise<Result>): Promise<Result> => {
    const result = last.then(action);
    last = result.catch(() => {});
    return result;
  };
}
