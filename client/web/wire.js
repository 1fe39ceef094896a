// The protocol's primitives, as docs/protocol.md gives them.

const decoder = new TextDecoder();
export const encoder = new TextEncoder();

export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.rest = bytes;
    this.at = 0;
  }

  isAtEnd() {
    return this.at >= this.rest.length;
  }

  byte() {
    if (this.isAtEnd()) throw new RangeError("a message ends too soon");
    return this.rest[this.at++];
  }

  number() {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  signed() {
    const value = this.number();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  bytes() {
    const length = this.number();
    this.at += length;
    if (this.at > this.rest.length) throw new RangeError("a text ends too soon");
    return this.rest.subarray(this.at - length, this.at);
  }

  text() {
    return decoder.decode(this.bytes());
  }

  /**
   * A count, and then that many of something.
   * @template T
   * @param {() => T} readOne
   */
  list(readOne) {
    return Array.from({length: this.number()}, readOne);
  }
}

/** Cuts a stream into messages, however it arrives. */
export class Splitter {
  constructor() {
    this.held = new Uint8Array();
  }

  /** @param {Uint8Array} more */
  * feed(more) {
    const all = new Uint8Array(this.held.length + more.length);
    all.set(this.held);
    all.set(more, this.held.length);
    this.held = all;
    while (this.held.some((byte) => byte < 128)) {
      const head = new Reader(this.held);
      const end = head.number() + head.at;
      if (end > this.held.length) return;
      const whole = this.held.subarray(head.at, end);
      this.held = this.held.subarray(end);
      yield new Reader(whole);
    }
  }
}

/**
 * @param {number | string} field
 * @returns {number[]}
 */
function encoded(field) {
  if (typeof field === "string") {
    const bytes = encoder.encode(field);
    return [...encoded(bytes.length), ...bytes];
  }
  return field < 128 ? [field] : [(field & 127) | 128, ...encoded(field >> 7)];
}

/** @param {(number | string)[]} fields The type comes first. */
export function message(fields) {
  const body = fields.flatMap(encoded);
  return Uint8Array.from([...encoded(body.length), ...body]);
}
