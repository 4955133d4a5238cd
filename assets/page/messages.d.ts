// What main.js and worker.js say to each other.

export type ToWorker =
  | {
      kind: "start";
      program: ArrayBuffer;
      url: string;
      isRelay: boolean;
      reducesMotion: boolean;
      place: string;
      languages: string[];
      /** The one that is likely to be wanted, and its file. */
      language: string;
      messages: string;
    }
  | { kind: "act"; action: string; names: string[]; values: string[]; isTouch: boolean }
  | { kind: "wake" | "attention" | "back" | "kept" };

export type FromWorker =
  | { kind: "show"; html: string; title: string; language: string; theme: string }
  | { kind: "acted"; count: number }
  | { kind: "focus"; id: string }
  | { kind: "announce"; text: string }
  | { kind: "forget" }
  | { kind: "notify"; text: string }
  | { kind: "sound"; samples: Float32Array; rate: number }
  | { kind: "locate"; address: string; place: string; depth: number }
  | { kind: "download"; name: string; bytes: Uint8Array }
  | { kind: "failure"; cause: Failure };

/** The id of its notice in index.html. */
export type Failure = "too-old" | "broken" | "unreadable";
