// The part of the package that is used here. Node 20 has no WebSocket of its own.
declare module 'ws' {
  export default class WebSocket {
    constructor(address: string, options: { perMessageDeflate: boolean; followRedirects: boolean });
    on(event: 'open' | 'close' | 'message', listener: (data: Buffer) => void): this;
    send(text: string): void;
  }
}
