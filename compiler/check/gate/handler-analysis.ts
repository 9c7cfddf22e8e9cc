/**
 * Computes which calls a handler may intercept. Handlers are dynamically scoped, so the analysis tracks the
 * entry points of each block: an immediately invoked block literal runs at its own position, a named block at
 * each call of its name, and a block that escapes as a value at any program point.
 */

/** The handlers that one `within` or `alias` installs. */
export class HandlerInstallation {
  readonly names = new Set<string>();
  /** True if it has a catch-all handler, or names that are not literals. */
  handlesAnyName = false;
  /** The sequence number from which it may be active, if it outlives the statement that installs it. */
  activeFrom = Infinity;

  handlesName(name: string): boolean {
    return this.handlesAnyName || this.names.has(name);
  }
}

/** A single-entry unit of code: a stored block, a module, or the body of a `within`. */
export interface Region {
  readonly entryPoints: ProgramPoint[];
  escapes: boolean;
  /** The installation that is active while the region runs. */
  readonly activeInstallation?: HandlerInstallation | undefined;
  /** If the region is a handler's body: its installation, which is masked while the handler runs. */
  readonly maskedInstallation?: HandlerInstallation | undefined;
}

export interface ProgramPoint {
  readonly region: Region | undefined;
  /** Orders this point relative to the `activeFrom` of each installation. */
  readonly sequenceNumber: number;
}

export class HandlerAnalysis {
  /** The program point that inference is visiting. */
  currentPoint: ProgramPoint = { region: undefined, sequenceNumber: 0 };
  /** True after a dynamic `source`, whose file may call any named block. */
  hasDynamicSource = false;
  private readonly installations: HandlerInstallation[] = [];
  /** The points at which each bare name is called with no handler in static scope. */
  private readonly callsByName = new Map<string, ProgramPoint[]>();

  addInstallation(): HandlerInstallation {
    const installation = new HandlerInstallation();
    this.installations.push(installation);
    return installation;
  }

  /** Records that handlers with statically unknown names may be installed. */
  addUnknownInstallation(): HandlerInstallation {
    const installation = this.addInstallation();
    installation.handlesAnyName = true;
    return installation;
  }

  /** Increments the current sequence number, and returns it. */
  advanceSequence(): number {
    this.currentPoint = {
      region: this.currentPoint.region,
      sequenceNumber: this.currentPoint.sequenceNumber + 1,
    };
    return this.currentPoint.sequenceNumber;
  }

  /** Creates a region with the current point as its first entry point. */
  createRegion({ escapes, activeInstallation, maskedInstallation }: Omit<Region, 'entryPoints'>): Region {
    return { entryPoints: [this.currentPoint], escapes, activeInstallation, maskedInstallation };
  }

  addEntryPoint(region: Region): void {
    if (region.entryPoints.at(-1) !== this.currentPoint) region.entryPoints.push(this.currentPoint);
  }

  visitRegion<Result>(region: Region, visit: () => Result): Result {
    const outerPoint = this.currentPoint;
    this.currentPoint = { region, sequenceNumber: outerPoint.sequenceNumber };
    const result = visit();
    const { sequenceNumber } = this.currentPoint;
    this.currentPoint =
      sequenceNumber === outerPoint.sequenceNumber
        ? outerPoint
        : { region: outerPoint.region, sequenceNumber };
    return result;
  }

  /**
   * Runs `visit` on code that may repeat. A handler that it installs is active from its start, for the next
   * iteration.
   */
  visitLoop<Result>(visit: () => Result): Result {
    const start = this.advanceSequence();
    const startIndex = this.installations.length;
    const result = visit();
    for (const installation of this.installations.slice(startIndex)) {
      if (installation.activeFrom < Infinity) installation.activeFrom = start;
    }
    return result;
  }

  recordCall(name: string): void {
    const points = this.callsByName.get(name);
    if (!points) this.callsByName.set(name, [this.currentPoint]);
    else if (points.at(-1) !== this.currentPoint) points.push(this.currentPoint);
  }

  /** Returns the names that have a named handler, and no call that certainly bypasses it. */
  getHandledCommands(): string[] {
    const named = new Set(this.installations.flatMap(({ names }) => [...names]));
    return [...named].filter((name) =>
      (this.callsByName.get(name) ?? []).every((call) => this.mayBeHandled(name, call)),
    );
  }

  hasNamedHandler(name: string): boolean {
    return this.installations.some(({ names }) => names.has(name));
  }

  /** Whether a handler may intercept `name` at `call`. Valid only after the whole program has been visited. */
  mayBeHandled(name: string, call: ProgramPoint): boolean {
    const candidates = this.installations.filter((installation) => installation.handlesName(name));
    if (candidates.length === 0) return false;
    const points = new Set([call]);
    for (const { region, sequenceNumber } of points) {
      if (candidates.some(({ activeFrom }) => activeFrom <= sequenceNumber)) return true;
      if (!region) continue;
      if (region.activeInstallation?.handlesName(name)) return true;
      const mayRunAnywhere = region.escapes || (this.hasDynamicSource && !region.activeInstallation);
      if (mayRunAnywhere && candidates.some((installation) => installation !== region.maskedInstallation))
        return true;
      for (const entryPoint of region.entryPoints) points.add(entryPoint);
    }
    return false;
  }
}
