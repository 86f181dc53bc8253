import { Component, type ReactNode } from 'react';
import { messageOf } from '../../../engine/errors';
import { Button, Note } from '../controls';
import styles from './fault.module.css';

/** Keeps a fault in one part of the page from blanking the rest. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown) {
    return { message: messageOf(error) };
  }

  override render() {
    if (this.state.message === null) return this.props.children;
    return (
      <div className={styles.fault}>
        <Note tone="error">This part of the page stopped working: {this.state.message}</Note>
        <Button onClick={() => this.setState({ message: null })}>Try again</Button>
        <Button onClick={() => location.reload()}>Reload the page</Button>
      </div>
    );
  }
}
