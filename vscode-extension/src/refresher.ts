/** Runs a job soon after it is asked for, never twice at once, so that an old answer cannot replace a newer one. */
export class Refresher {
  private timer: NodeJS.Timeout | undefined;
  private wanted = false;

  /** `job` must not reject. */
  constructor(
    private readonly job: () => Promise<void>,
    private readonly delayMs = 100,
  ) {}

  readonly request = (): void => {
    this.wanted = true;
    this.timer ??= setTimeout(() => void this.run(), this.delayMs);
  };

  dispose(): void {
    this.wanted = false;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    this.wanted = false;
    await this.job();
    this.finish();
  }

  private finish(): void {
    this.timer = undefined;
    if (this.wanted) this.request();
  }
}
