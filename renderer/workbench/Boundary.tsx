import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../../shared/problem';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';

interface Props {
  readonly name: string;
  readonly children: ReactNode;
}

/** Keeps a fault in one view from taking the window, and the unsaved text, with it. */
export class Boundary extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    const { failure } = this.state;
    if (failure === undefined) return <Suspense>{this.props.children}</Suspense>;
    return (
      <EmptyState icon={CircleAlert} title={`${this.props.name} could not be drawn`}>
        <p>{failure}</p>
        <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>
      </EmptyState>
    );
  }
}
