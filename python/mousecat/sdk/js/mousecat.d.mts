// The types of mousecat.mjs, which tsc checks that file against.

// biome-ignore lint/suspicious/noExplicitAny: each tool has fields of its own; see docs/tools.md.
export type Json = Record<string, any>;
export type Status = "pending" | "answered" | "held" | "withdrawn";

export class MousecatError extends Error {
  constructor(code: string | number, message: string, details?: Json);
  code: string | number;
  /** The daemon's own account of the failure. After `timed-out`, the result to wait on again. */
  details: Json;
}
/** The daemon is not there, would not let the request in, or did not reply in MCP. */
export class MousecatTransportError extends MousecatError {
  code: string;
}
/** The request was not valid MCP. */
export class MousecatRpcError extends MousecatError {
  code: number;
}
/** The tool refused the call. Nothing changed, unless a `dispatchPhase` says it was sent on. */
export class MousecatToolError extends MousecatError {
  code: string;
}

export interface ClientOptions {
  /** Without it, the daemon of `home` or of the default home, as `mousecatd` finds it. */
  endpoint?: string | URL;
  /** Without it, the host `local`; or `anonymous`, if there is an `endpoint`. */
  token?: string;
  home?: string;
  /** The path of `mousecatd`, if it is not on PATH. */
  command?: string;
  /** It carries every call, so its own time-outs also cut forwarded ones, which may take hours. */
  fetch?: typeof fetch;
  protocolVersion?: string;
  /** Cards show the name, or the label of the profile that has it as its id. */
  clientInfo?: { name: string; version?: string };
  /** How long a call that is safe to repeat sits out a restart. Waits have no such limit. */
  reconnectMs?: number;
}

export interface CallOptions {
  /** Aborting ends the call and leaves any question on the wall. */
  signal?: AbortSignal | undefined;
}
export interface WaitOptions extends CallOptions {
  /** After it, a `MousecatError` with the code `timed-out`. */
  timeoutMs?: number | undefined;
}

export interface Question {
  id?: string;
  prompt?: string;
  title?: string;
  description?: string;
  shape?: string;
  options?: readonly (
    | string
    | number
    | { label: string; value?: unknown; description?: string; recommended?: boolean }
  )[];
  sensitive?: boolean;
  [field: string]: unknown;
}
export interface Ask extends Question {
  items?: readonly (Question | string)[];
  interactionId?: string;
  projectRef?: string;
}

export interface Response extends Json {
  itemId: string;
  status: "answered" | "held";
  /** The note if one was written, or else what was chosen. Null when held. */
  value: unknown;
  selectedOption: unknown;
  notes: string | null;
  /** A seam's id is the `threadId`. */
  lineage?: { threadId: string } & Json;
}

export interface Result extends Json {
  /** Null for a Total Recall, which asks nothing and is `observed`. */
  interactionId: string | null;
  status: Status | "observed";
  responses: Response[];
  /** A skill's capability: keep it as a secret. */
  continuation?: Json | null;
}

/** Only an answered one has a `value`; reading it from another throws. */
export type Answer =
  | {
      status: "answered";
      /** "approve" was chosen, with no note or comment that might be a condition. */
      approved: boolean;
      value: unknown;
      choice: unknown;
      notes: string | null;
      result: Result;
    }
  | { status: "held" | "withdrawn"; approved: false; notes: string | null; result: Result };

export interface Session extends Json {
  id: string;
  status: "active" | "closed";
  facts: Json;
}

export interface Registration {
  namespace: string;
  revision: number;
  framework?: Json;
  skills?: readonly Json[];
  /** Needed only if another client was given it. */
  namespaceToken?: string;
  permit?: { profileId: string };
}

export interface AdapterRegistration {
  projectAdapter: Json;
  /** Defaults to the adapter's own. */
  namespace?: string;
  namespaceToken?: string;
  permit?: { profileId: string };
}

export interface SourcePin {
  authority: string;
  sourceRevision: string;
  observedAt?: string;
  status?: string;
}
export interface WorkbenchOpening {
  adapterRef: string;
  intent: string;
  sourceVector: readonly SourcePin[];
  subjectRefs?: readonly string[];
  [field: string]: unknown;
}
export interface WorkbenchAddress {
  workbenchId: string;
  /** Keep it as a secret. */
  workbenchToken: string;
}
export interface OpenedWorkbench extends WorkbenchAddress, Json {
  workbench: Json;
}
export interface WorkbenchOperation extends WorkbenchAddress {
  operationId: string;
  input?: Json;
  /** How long to wait for an approval. */
  waitMs?: number;
  permit?: { profileId: string };
}

export interface Invocation {
  skillRef: string;
  intake?: { seams?: readonly Question[]; sessions?: readonly Json[] };
  source?: Json;
  invocationId?: string;
  title?: string;
  projectRef?: string;
  [field: string]: unknown;
}
export interface Handoff extends Invocation {
  route: { reason: string; selectedBy?: string; contextRef?: string };
}
export interface Capability {
  interactionId: string;
  continuationToken: string;
  waitMs?: number;
}

export interface McpSession {
  sessionId: string;
  protocolVersion: string;
  serverInfo: Json;
}

interface Calls {
  /** Any tool, by either spelling of its name. It is sent once, and never again. */
  callTool(name: string, args?: Json, options?: CallOptions): Promise<Json>;
  /** Ask one question, and wait. */
  ask(question: string | Question, options?: WaitOptions): Promise<Answer>;
  /** Put a question, or several `items`, on the wall without waiting. */
  post(ask: string | Ask, options?: CallOptions): Promise<Result>;
  /** Resolve when nothing of an ask or a skill is pending, across any restart. */
  wait(asked: Result | string, options?: WaitOptions): Promise<Result>;
  /** Take what is still pending off the wall. Any answer that came first is in the result. */
  withdraw(asked: Result | string, reason?: string): Promise<Result>;
  /** Later revisions reuse the `namespaceToken`. Save it for your next process. */
  registerFramework(registration: Registration): Promise<{ namespaceToken: string } & Json>;
  /** A namespace has one token, for this and for `registerFramework`. */
  registerProjectAdapter(
    registration: AdapterRegistration,
  ): Promise<{ namespaceToken: string } & Json>;
  /** What it returns is the address for the next three. */
  openProjectWorkbench(opening: WorkbenchOpening, options?: CallOptions): Promise<OpenedWorkbench>;
  snapshotProjectWorkbench(opened: WorkbenchAddress, options?: CallOptions): Promise<Json>;
  /** It is sent once, since it may write. */
  operateProjectWorkbench(operation: WorkbenchOperation, options?: CallOptions): Promise<Json>;
  closeProjectWorkbench(opened: WorkbenchAddress, options?: CallOptions): Promise<Json>;
  invokeSkill(invocation: Invocation, options?: CallOptions): Promise<Result>;
  /** One poll, of up to `waitMs`: the result may still be pending. */
  awaitSkill(
    asked: Result | Capability,
    options?: CallOptions & { waitMs?: number },
  ): Promise<Result>;
  /** Go on from a settled result to any skill of its framework. */
  handoffSkill(previous: Result, handoff: Handoff): Promise<HandedOff>;
  /** The same, with `previousSkillRef`, `previousResultRef` and `previousResultToken` given. */
  handoffSkill(handoff: Handoff): Promise<HandedOff>;
}
export interface HandedOff extends Json {
  result: Result;
}

export interface MousecatClient extends Calls {
  /** The first call does this by itself. */
  initialize(): Promise<McpSession>;
  describeSession(): McpSession | null;
  heartbeat(sessionId: string, facts?: Json): Promise<{ session: Session } & Json>;
  heartbeat(beat: { sessionId: string; facts?: Json }): Promise<{ session: Session } & Json>;
  /** Abort the calls in flight and end the MCP session. A later call opens another. */
  close(): Promise<void>;
}

export interface HostIdentity {
  sessionId: string;
  /** An id from `mousecatd adapters`, or your own. Defaults to `generic-mcp`. */
  profileId?: string;
  /** Defaults to the profile. */
  host?: string;
  threadId?: string;
  provider?: string;
  model?: string;
}

export interface MousecatHostAdapter extends Calls {
  readonly identity: Readonly<HostIdentity & { profileId: string; host: string }>;
  heartbeat(facts?: Json): Promise<{ session: Session } & Json>;
  /** Its questions stay on the wall. */
  closeSession(): Promise<{ session: Session } & Json>;
}

export interface UpstreamRead {
  upstream: string;
  capability: string;
  payload?: Json;
}

export interface ConformanceOptions extends WaitOptions {
  /** A read to make through a connector, under a grant or the operator's approval. */
  integration?: UpstreamRead;
  /** Called once the card is on the wall. */
  onWaiting?: (interactionId: string) => void;
}

export interface ConformanceReceipt {
  schema: "mousecat.sdk-host-conformance/1";
  ok: true;
  profileId: string;
  host: string;
  provider: string | null;
  sessionId: string;
  interactionId: string;
  decisionStatus: "answered";
  continuation: {
    frameworkRef: string;
    previousSkillRef: string;
    availableSkillRefs: string[];
    fixedNextSkill: null;
  };
  integration: {
    upstream: string;
    capability: string;
    adapterRef: string | null;
    toolCount: number;
  } | null;
  hostSessionClosed: true;
  checkedRequirements: string[];
  skippedRequirements: string[];
}

export function createMousecatClient(options?: ClientOptions): MousecatClient;

/** Every call carries this identity, whatever its arguments say. */
export function createMousecatHostAdapter(
  client: MousecatClient,
  identity: HostIdentity,
): MousecatHostAdapter;

/** However it ends, the card is withdrawn and the session closed. It waits 300 s by default. */
export function runMousecatHostConformance(
  adapter: MousecatHostAdapter,
  options?: ConformanceOptions,
): Promise<ConformanceReceipt>;
export function runMousecatHostConformance(
  client: MousecatClient,
  options: HostIdentity & ConformanceOptions,
): Promise<ConformanceReceipt>;
