import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { Source } from '../core/streams.ts';
import type { SuppliedInput } from './supplied-input.ts';

/** A position to which the input can be rewound. Neither method suspends. */
export interface InputMark {
  /** Makes the next read start at the mark. Returns the reason if that is not possible. */
  rewind(): string | undefined;
  release(): void;
}

export interface ReplayableSource extends Pick<Source, 'read' | 'getChildDescriptor'> {
  mark(): InputMark;
  /** Releases its resources, and returns the failure of a read that a child saw as the end of input. */
  close(): Failure | undefined;
}

/** Input from `<`, `<<` or an earlier stage. Unlike inherited input, it can be replayed. */
export class RedirectedInput implements Source {
  /** Set by the first `markInput`, so that only programs that replay input include the code for it. */
  replayable: ReplayableSource | undefined = undefined;

  constructor(
    readonly source: Source & Pick<SuppliedInput, 'takeText'>,
    /** The descriptor that `<` opened. */
    readonly descriptor?: number,
    /** The operand of `<`, for messages. */
    readonly fileName?: string,
  ) {}

  get isTerminal(): boolean {
    return this.source.isTerminal;
  }

  read(cx: Context, at: Site): MaybePromise<Uint8Array | undefined> {
    return (this.replayable ?? this.source).read(cx, at);
  }

  getChildDescriptor(cx: Context, at: Site): MaybePromise<number> {
    return (this.replayable ?? this.source).getChildDescriptor(cx, at);
  }

  /** Consumes and returns the input of `<<` as text, which saves encoding and decoding it. */
  takeText(): string | undefined {
    return this.replayable ? undefined : this.source.takeText?.();
  }

  /** Does not close `source`. */
  close(): Failure | undefined {
    return this.replayable?.close();
  }
}
