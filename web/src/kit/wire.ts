// Generated from the daemon's models by `make generate`. Do not edit.

export type JsonValue = unknown;

/**
 * Never sent: it gathers the types to generate.
 */
export interface Wire {
  update: Update;
  watched: FeedsMessage | StreamMessage | FrameHeader | Images;
  observed: SceneMessage | RosterMessage | PersonMessage | ObservationGraphMessage;
  still: Still;
  outcome: Outcome;
  hosts: HostListing;
  connectors: ConnectorsWire;
  workbenches: WorkbenchWire;
  apps: AppListing;
  checks: ChecksWire;
  policies: BookListing;
  notifications: NotificationStatus;
  projects: ProjectsWire;
  history: HistoryWire;
  precedents: PrecedentsWire;
  registry: RegistryWire;
  activity: ActivityWire;
  bulletin: BulletinWire;
  graphs: GraphsWire;
  world: World;
}
/**
 * One message of the live socket.
 *
 * `reset` starts a full load and `synced` says that nothing more is queued. `sequence` is where
 * to resume, and null until a full load has ended. `waiting` is null when it has not changed.
 * `changed` names the collections written to, so that views know what to fetch again. It also
 * has `connectors` when the health of one has changed, and `apps` when a pairing has.
 * `fault` says why a record is left out.
 */
export interface Update {
  records: (InteractionRecord | ItemRecord | DraftRecord | ReceiptRecord | ApprovalRecord)[];
  reset: boolean;
  synced: boolean;
  run: string;
  sequence: number | null;
  waiting: string[] | null;
  changed: string[];
  fault: string | null;
}
export interface InteractionRecord {
  id: string;
  revision: number;
  sequence: number;
  collection: "interactions";
  value: Interaction;
}
/**
 * It is `sensitive` if any of its items is, and `wholly_sensitive` if all are.
 *
 * `connection` is the id that its agent would have had without its `session_id`. A `captured`
 * one is a host's own prompt.
 */
export interface Interaction {
  id: string;
  interactionId: string;
  agent: Agent;
  project: Project | null;
  title: string | null;
  source: string;
  sessionId: string | null;
  connection: string | null;
  parentInteractionId: string | null;
  skillRef: string | null;
  evidence: Evidence;
  constraints: {
    [k: string]: JsonValue;
  };
  itemCount: number;
  firstItemId: string;
  sensitive: boolean;
  whollySensitive: boolean;
  captured: boolean;
  fingerprint: string;
  createdAt: string;
}
/**
 * One running conversation of a host.
 */
export interface Agent {
  id: string;
  host: string;
  verified: boolean;
  client: string;
  number: number;
  name: string;
  cwd: string | null;
}
export interface Project {
  ref: string;
  root: string | null;
  branch: string | null;
}
/**
 * What the operator reads before answering. The description is Markdown.
 */
export interface Evidence {
  description: string | null;
  notes: string | null;
  sources: Source[];
  images: Image[];
  citations?: Citation[];
}
/**
 * Where a claim comes from. Mousecat shows it and never opens it.
 */
export interface Source {
  label: string | null;
  path: string | null;
  line: number | null;
  url: string | null;
}
/**
 * A verified PNG, named by its content.
 */
export interface Image {
  sha256: string;
  width: number;
  height: number;
  size: number;
  name: string | null;
  origin: Origin | null;
}
/**
 * What an image was taken from. The `details` differ by `kind`.
 */
export interface Origin {
  kind: string;
  id: string;
  details: {
    [k: string]: JsonValue;
  };
}
/**
 * A record of Mousecat's own, such as the receipt of a verification.
 */
export interface Citation {
  kind: string;
  id: string;
}
export interface ItemRecord {
  id: string;
  revision: number;
  sequence: number;
  collection: "items";
  value: Item;
}
export interface Item {
  key: string;
  id: string;
  interactionId: string;
  host: string;
  position: number;
  sensitive: boolean;
  question: Question;
  lineage: Lineage | null;
  status: "open" | "deferred" | "answered" | "held" | "withdrawn";
  answer: Answer | null;
  corrections: number;
  withdrawnReason: string | null;
  updatedAt: string;
}
export interface Question {
  prompt: string;
  title: string | null;
  shape:
    | "decision"
    | "checklist"
    | "ranking"
    | "parameter"
    | "ratification"
    | "review"
    | "freeform"
    | "queue";
  options: Option[];
  multiple: boolean;
  parameter: Parameter | null;
  required: boolean;
  allowFreeform: boolean;
  recommendedDefault: JsonValue;
  recommendation: Answer | null;
  evidence: Evidence;
  metadata: {
    [k: string]: JsonValue;
  };
  mlReview: MlReview | null;
}
export interface Option {
  label: string;
  value: JsonValue;
  description: string | null;
}
export interface Parameter {
  min: number | null;
  max: number | null;
  step: number | null;
  default: number | null;
  unit: string | null;
}
/**
 * What the operator entered, finished or not.
 *
 * `choices` are positions in the options, best first for a ranking; an empty list is an explicit
 * "none of these". `value` is a parameter as typed.
 */
export interface Answer {
  choices: number[] | null;
  value: string | null;
  notes: string;
  comments: Comment[];
  images: Image[];
}
/**
 * A remark on a passage of the description. Lines count from 1.
 */
export interface Comment {
  quote: string;
  text: string;
  startLine: number | null;
  endLine: number | null;
}
/**
 * `subject` names the candidate, and `scenario` is the situation that it arose in.
 */
export interface MlReview {
  subject: string;
  scenario: string;
  systemRole: string;
  causalPath: Fact[];
  playerImpact: string;
  decisionPrecedent: string;
  actualInput: Fact[];
  proposedLearning: Fact[];
  approvalEffects: string[];
  remainingExclusions: string[];
  evidence: Fact[];
  scenePreview: ScenePreview | null;
}
export interface Fact {
  label: string;
  value: string;
}
/**
 * A sketch of the situation, never a live view. Its entries are kept as the host wrote them.
 */
export interface ScenePreview {
  provenance: SceneProvenance;
  coordinateSystem: "schematic";
  locations: {
    [k: string]: JsonValue;
  }[];
  actors: {
    [k: string]: JsonValue;
  }[];
  frames: {
    [k: string]: JsonValue;
  }[];
  decision: SceneDecision | null;
}
export interface SceneProvenance {
  kind: "authored" | "recorded" | "projected";
  label: string;
}
/**
 * The moment under review, and who acts in it.
 */
export interface SceneDecision {
  frameId: string;
  actorId: string;
}
/**
 * Where an item stands in its host's threads of work.
 *
 * `source_index` is its place as sent, from 0, and `sequence` its place once sorted, from 1.
 */
export interface Lineage {
  host: string;
  sessionId: string | null;
  threadId: string;
  parentThreadId: string | null;
  evidenceRef: string | null;
  originInteractionId: string | null;
  originItemId: string | null;
  occurredAt: string | null;
  ordinal: number | null;
  sourceIndex: number | null;
  sequence: number;
}
/**
 * Its value is null once the draft has been sent or discarded.
 */
export interface DraftRecord {
  id: string;
  revision: number;
  sequence: number;
  collection: "drafts";
  value: Draft | null;
}
/**
 * An answer in progress. `writer` names the tab, so that it can ignore its own echo.
 */
export interface Draft {
  answer: Answer;
  writer: string;
  sensitive: boolean;
  updatedAt: string;
}
export interface ReceiptRecord {
  id: string;
  revision: number;
  sequence: number;
  collection: "receipts";
  value: Receipt;
}
/**
 * How much of an interaction its host has seen.
 *
 * An item is collected when the sequence of its record is at most `collected_through`.
 * `owner` sorts it among the uncollected work of its host, client and agent.
 * From a response until that has been collected, `news_for` is the id of its agent.
 */
export interface Receipt {
  owner: string[];
  collectedThrough: number;
  complete: boolean;
  newsFor: string | null;
}
export interface ApprovalRecord {
  id: string;
  revision: number;
  sequence: number;
  collection: "approvals";
  value: Approval;
}
/**
 * A call that lacks a `grant` or a `folder`, or the permission prompt of an `asker`'s host.
 *
 * A consequential `forwarding` needs a card even when it lacks no grant, as do a `pairing` and a
 * `patch`.
 * A call's `id` is the digest of the host, what it lacks and the exact request.
 */
export interface Approval {
  id: string;
  host: string;
  verified: boolean;
  client: string;
  grant: string;
  grantAllows: string;
  folder: FolderAccess | null;
  asker: Asker | null;
  forwarding: Forwarding | null;
  pairing: AppAccess | null;
  codeRun: CodeRun | null;
  patch: Patch | null;
  tool: string;
  request: string;
  sensitive: boolean;
  status: ("pending" | "used" | "retired") | ("once" | "always" | "no" | "held");
  note: string | null;
  createdAt: string;
  decidedAt: string | null;
}
/**
 * Reading a folder: once, to `survey` its names, or its `paths` from now on.
 *
 * `root` is where the host's `named_root` really leads. `private_paths` may hold secrets.
 */
export interface FolderAccess {
  purpose: "survey" | "register";
  root: string;
  namedRoot: string;
  paths: string[];
  privatePaths: string[];
}
export interface Asker {
  agent: Agent;
  project: Project | null;
}
/**
 * A call to an upstream. The card's `request` is its whole payload.
 *
 * `target` is a digest of where the upstream points. `description` is the upstream's own text.
 */
export interface Forwarding {
  via: "invoke" | "delegation" | "workbench" | "bridge";
  upstream: string;
  target: string;
  capability: string;
  access: "read" | "write" | "consequential-write";
  description: string;
}
/**
 * Calling these `operations` in one tab, as often as the host likes, for a time.
 *
 * Mousecat vouches for `origin`. `intent` is the host's text, and the other words are the app's.
 */
export interface AppAccess {
  origin: string;
  app: string;
  project: string;
  intent: string;
  scopes: string[];
  operations: AppOperation[];
  lifetimeSeconds: number;
}
export interface AppOperation {
  id: string;
  scope: string;
  kind: "read" | "write" | "job" | "runtime";
  description: string;
}
/**
 * Running a host's commands in a project. The card's `request` has the folder and commands.
 *
 * With a `model`, the code that it writes runs too.
 */
export interface CodeRun {
  project: string;
  model: string | null;
  lifetimeSeconds: number;
}
/**
 * A model's change that passed its checks. The card's `request` has the task and the diff.
 *
 * `why_unlanded` is added if the operator approves it and it is then not applied.
 */
export interface Patch {
  project: string;
  model: string;
  paths: string[];
  checks: string[];
  passedBefore: boolean;
  whyUnlanded: string | null;
}
/**
 * Every feed. Sent at the start, when something changes, and as a heartbeat.
 */
export interface FeedsMessage {
  type: "feeds";
  feeds: FeedStatus[];
  registry: Diagnostic[];
}
/**
 * `message` is the producer's word on its state, and `offered` what it takes just now.
 *
 * `faults` and `sent` are the latest few, oldest first. `diagnostics` hold at present.
 * `cameras` has those of the video and those with an image, in the order in which they appeared.
 */
export interface FeedStatus {
  id: string;
  sessionId: string;
  label: string;
  projectRef: string | null;
  host: string;
  source: "socket" | "folder";
  connection: "starting" | "live" | "delayed" | "paused" | "disconnected" | "ended" | "failed";
  message: string | null;
  takesCommands: boolean;
  commands: DeclaredCommand[];
  offered: string[];
  sent: SentCommand[];
  controls: string[];
  video: Video | null;
  cameras: Camera[];
  buffered: Buffered | null;
  counts: FeedCounts;
  faults: Fault[];
  diagnostics: Diagnostic[];
}
export interface DeclaredCommand {
  name: string;
  label: string | null;
  description: string | null;
  parameters: {
    [k: string]: CommandParameter;
  };
  perCamera: boolean;
}
/**
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^[^\x00-\x1f\x7f]{1,64}$".
 */
export interface CommandParameter {
  type: "number" | "integer" | "string" | "boolean";
  min: number | null;
  max: number | null;
  choices: (number | string)[] | null;
}
/**
 * `by` is the host that sent it, or null for the operator.
 */
export interface SentCommand {
  id: number;
  atUnixMs: number;
  command: string;
  camera: string | null;
  by: string | null;
  status: "requested" | "applied" | "rejected" | "unknown";
  message: string | null;
}
export interface Video {
  codec: string;
  width: number;
  height: number;
  cameras: Camera[];
}
/**
 * A rectangle of the composite picture, in pixels from its top left.
 */
export interface Camera {
  id: string;
  label: string | null;
  left: number;
  top: number;
  width: number;
  height: number;
}
/**
 * The stretch of the past that can still be looked at.
 */
export interface Buffered {
  fromUnixMs: number;
  toUnixMs: number;
  frames: number;
  bytes: number;
}
/**
 * A fragment is dropped when it fails to verify; frames are skipped until the next key.
 */
export interface FeedCounts {
  frames: number;
  droppedFragments: number;
  skippedFrames: number;
  decodedFrames: number;
}
export interface Fault {
  atUnixMs: number;
  message: string;
}
/**
 * Something that is being left out now. `part` is its path, such as `people[3]`.
 */
export interface Diagnostic {
  part: string;
  message: string;
}
/**
 * How to decode the frames that follow. `description` is the avcC in base64.
 */
export interface StreamMessage {
  type: "stream";
  feedId: string;
  sessionId: string;
  video: Video;
  description: string;
  matrix: "bt601" | "bt709";
  fullRange: boolean;
}
/**
 * Heads one H264 sample. With `catchUp`, a later picture is already on its way.
 *
 * `cameras` is given where they do not lie as the stream said.
 */
export interface FrameHeader {
  frame: FrameFacts;
  key: boolean;
  timestampUs: number;
  catchUp: boolean;
  cameras: Camera[] | null;
}
/**
 * `id` names this picture for good; `number` only counts the feed's frames, from 1.
 *
 * `poses` are by camera. Of a camera without one, the picture asserts no place, person or zoom.
 */
export interface FrameFacts {
  id: string;
  number: number;
  capturedAtUnixMs: number;
  clock: number | string | null;
  telemetry: {
    [k: string]: JsonValue;
  } | null;
  poses: {
    [k: string]: Pose;
  };
}
/**
 * What the producer vouches for about one camera in one picture. The rest is unknown.
 */
export interface Pose {
  x: number | null;
  y: number | null;
  z: number | null;
  zoom: number | null;
  aim: Aim | null;
}
/**
 * Whom a camera shows, and whether the producer is moving it.
 */
export interface Aim {
  mode: "automatic" | "manual";
  /**
   * @maxItems 5
   */
  personIds: string[];
  summary: string;
}
/**
 * Heads the contents of `images`, which are those that video does not stand in for.
 *
 * `cameraIds` has every camera, in order. Video that `lags` has stalled, and keeps only the
 * cameras that have no newer image. With `none`, video from before these images is void.
 */
export interface Images {
  feedId: string;
  sessionId: string;
  cameraIds: string[];
  images: SentImage[];
  video: "leads" | "lags" | "none";
}
/**
 * With no `bytes`, the pixels are those that were last sent for this camera.
 */
export interface SentImage {
  camera: Camera;
  frame: FrameFacts;
  sha256: string;
  bytes: number;
}
export interface SceneMessage {
  feedId: string;
  sessionId: string;
  type: "scene";
  scene: Scene | null;
}
/**
 * The small parts, which every viewer gets.
 *
 * `sites` has every picture, and is empty where the producer describes none. `names` has the
 * labels of the subjects that they mention, or null for one who is not among the people.
 * `commandActions` is null unless the producer says which commands it takes just now.
 */
export interface Scene {
  title: string;
  summary: string;
  sites: PlacedSite[];
  names: {
    [k: string]: string | null;
  };
  people: number;
  inspection: Inspection | null;
  panels: ProducerPanel[];
  cognition: CognitionSettings | null;
  study: Study | null;
  graph: GraphOutline | null;
  commandActions: string[] | null;
  communicationBindingEpoch: number | null;
}
/**
 * `cameraId` is its name among the feed's cameras. Only a `still` cannot be steered.
 */
export interface PlacedSite {
  id: string;
  label: string;
  siteId: string | null;
  capturedAtUnixMs: number | null;
  aim: Aim | null;
  viewport: Viewport | null;
  cameraControls: CameraControls | null;
  overlay: Overlay | null;
  assignedSubjectId: string | null;
  cameraId: string;
  role: "main" | "site" | "still";
}
/**
 * A larger zoom is further out: people read it as 100 / zoom percent.
 */
export interface Viewport {
  /**
   * @minItems 1
   * @maxItems 64
   */
  zoomLevels: number[];
  zoom: number;
  targetZoom: number;
}
/**
 * The camera as it is now, which no picture may show yet.
 */
export interface CameraControls {
  capturedAtUnixMs: number;
  viewport: Viewport;
}
export interface Overlay {
  personId: string;
  capturedAtUnixMs: number;
  /**
   * @maxItems 8
   */
  groups: TelemetryGroup[];
}
export interface TelemetryGroup {
  id: string;
  label: string;
  /**
   * @maxItems 8
   */
  rows: Reading[];
}
export interface Reading {
  label: string;
  value: string;
}
/**
 * It has a clock of its own, and may be newer than the picture.
 */
export interface Inspection {
  sequence: number;
  capturedAtUnixMs: number;
  worldHours: number;
  status: "available" | "unavailable" | "failed";
  message: string;
  omittedPeople: number;
  omittedEvents: number;
  selectedPersonId: string | null;
}
/**
 * A panel inside the producer's own display.
 */
export interface ProducerPanel {
  id: string;
  label: string;
}
export interface CognitionSettings {
  enabled: boolean;
  opponentShare: number;
  opportunitiesPerHour: number;
  maxDepth: number;
}
/**
 * The statuses known are starting, running, saved, continuing, failed and closed.
 */
export interface Study {
  id: string;
  label: string;
  status: string;
  attempt: number;
  updatedAtUnixMs: number;
  attemptDurationSeconds: number;
  autoContinue: boolean;
  worldHours: number;
  accumulatedWorldHours: number;
  canCheckpoint: boolean;
  canContinue: boolean;
  lastStopReason: string | null;
  reviewStatus: string | null;
  reviewMessage: string | null;
  reviewInteractionId: string | null;
}
export interface GraphOutline {
  status: "available" | "unavailable" | "failed";
  nodes: number;
  edges: number;
}
/**
 * Everyone's id, in the producer's order, and the label that goes with each.
 */
export interface RosterMessage {
  feedId: string;
  sessionId: string;
  type: "roster";
  ids: string[];
  labels: string[];
}
/**
 * `person` is null while the producer does not list them.
 */
export interface PersonMessage {
  feedId: string;
  sessionId: string;
  type: "person";
  personId: string;
  person: Person | null;
  inspection: Inspection | null;
}
/**
 * `summary` is often lines of `Name: value`.
 */
export interface Person {
  id: string;
  label: string;
  summary: string;
  /**
   * @maxItems 16
   */
  sections: PersonSection[];
  /**
   * @maxItems 24
   */
  events: PersonEvent[];
  cognition: Cognition | null;
}
export interface PersonSection {
  id: string;
  label: string;
  source: string;
  perspective: string;
  status: "available" | "unavailable" | "failed";
  message: string;
  /**
   * @maxItems 48
   */
  rows: Reading[];
}
export interface PersonEvent {
  id: string;
  capturedAtUnixMs: number;
  worldHours: number;
  source: string;
  stage: string;
  summary: string;
  actorId: string | null;
  recipientId: string | null;
  correlationId: string | null;
}
export interface Cognition {
  schema: "simulation.cognition/1";
  actorId: string;
  sequence: number;
  omittedEpisodes: number;
  omittedExperiences: number;
  rejectedExperiences: number;
  settings: CognitionSettings;
  /**
   * @maxItems 8
   */
  episodes: Episode[];
  /**
   * @maxItems 8
   */
  models: CognitiveModel[];
}
/**
 * One decision. `frame` is what the person knew and needed at the time.
 */
export interface Episode {
  id: string;
  worldHours: number;
  status: string;
  frame: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$".
     */
    [k: string]:
      | boolean
      | number
      | string
      | {
          /**
           * This interface was referenced by `undefined`'s JSON-Schema definition
           * via the `patternProperty` "^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$".
           */
          [k: string]: boolean | number | string;
        };
  };
  /**
   * @maxItems 8
   */
  proposals: Proposal[];
  selectedModelId: string;
  selectedActionId: string;
  selectionWeight: number;
  selectionPolicy: string;
  disagreement: boolean;
  reason: string | null;
  executionStatus: string | null;
  outcome: EpisodeOutcome | null;
}
/**
 * `predictions` are by action.
 */
export interface Proposal {
  modelId: string;
  version: string;
  actionId: string;
  interpretation: string;
  confidence: number;
  hypothesisId: string | null;
  predictions: {
    [k: string]: Prediction;
  };
}
/**
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$".
 */
export interface Prediction {
  probability: number;
  claim: string;
}
/**
 * `revisions` and `predictions` are by model.
 */
export interface EpisodeOutcome {
  eventId: string;
  worldHours: number;
  actionId: string;
  status: string;
  detail: string | null;
  success: boolean | null;
  revisions: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$".
     */
    [k: string]: string;
  };
  predictions: {
    [k: string]: ScoredPrediction;
  };
}
/**
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$".
 */
export interface ScoredPrediction {
  probability: number;
  claim: string;
  squaredError: number;
}
export interface CognitiveModel {
  id: string;
  version: string;
  /**
   * @maxItems 64
   */
  beliefs: Belief[];
  /**
   * @maxItems 12
   */
  hypotheses: Hypothesis[];
  omittedBeliefs: number;
  omittedHypotheses: number;
}
export interface Belief {
  id: string;
  label: string;
  confidence: number;
  status: string;
}
export interface Hypothesis {
  id: string;
  label: string;
  branch: string;
  depth: number;
  confidence: number;
  status: string;
  /**
   * @maxItems 8
   */
  evidenceIds: string[];
  /**
   * @maxItems 4
   */
  parentIds: string[];
  /**
   * @maxItems 8
   */
  missing: string[];
}
export interface ObservationGraphMessage {
  feedId: string;
  sessionId: string;
  type: "graph";
  graph: ObservationGraph | null;
}
export interface ObservationGraph {
  schema: "simulation.observation-graph/1";
  status: "available" | "unavailable" | "failed";
  message: string;
  capturedAtUnixMs: number;
  worldHours: number | null;
  /**
   * @maxItems 128
   */
  nodes: ObservationNode[];
  /**
   * @maxItems 256
   */
  edges: ObservationEdge[];
  omittedNodes: number;
  omittedEdges: number;
}
export interface ObservationNode {
  id: string;
  kind: string;
  label: string;
  summary: string;
  perspective: "observed" | "private" | "predicted" | "unknown";
  actorId: string;
  status: string;
  source: ObservationSource;
  position: ObservedPosition | null;
  confidence: number | null;
  /**
   * @maxItems 16
   */
  metrics: ObservationMetric[];
}
/**
 * A time of 0, or null hours, is unknown.
 */
export interface ObservationSource {
  name: string;
  recordId: string;
  worldHours: number | null;
  capturedAtUnixMs: number;
}
/**
 * A `durable-record` says where someone was recorded, and not where they are.
 */
export interface ObservedPosition {
  x: number;
  y: number;
  z: number;
  source: "native-body" | "durable-record";
}
export interface ObservationMetric {
  key: string;
  label: string;
  value: boolean | number | string;
  unit: string;
  description: string;
}
export interface ObservationEdge {
  id: string;
  from: string;
  to: string;
  relation: string;
  label: string;
  perspective: "observed" | "private" | "predicted" | "unknown";
  source: ObservationSource;
  confidence: number | null;
}
/**
 * Heads the contents of `images`, and then a JPEG of the composite if there is `video`.
 *
 * `frame` names the whole moment, and `videoFrame` the composite where that is another.
 */
export interface Still {
  frame: FrameFacts;
  video: Video | null;
  videoFrame: FrameFacts | null;
  images: Images | null;
}
/**
 * `unknown` means that the producer went away or said nothing: it may have acted.
 *
 * `requested` means that the command still waits in a folder.
 */
export interface Outcome {
  status: "requested" | "applied" | "rejected" | "interrupted" | "unknown";
  message: string | null;
}
/**
 * `grant_allows` says in words what each grant lets a host do.
 */
export interface HostListing {
  hosts: HostSummary[];
  grantAllows: {
    [k: string]: string;
  };
}
/**
 * A host as the operator is shown it. `grantable` is what it lacks and could be given.
 *
 * `allows` has words for each of its grants. A `suspended` one names an upstream that has come
 * to point elsewhere, and does nothing until it is given again. `lapses` says when some end.
 */
export interface HostSummary {
  name: string;
  status: "active" | "expired" | "revoked";
  grants: string[];
  allows: {
    [k: string]: string;
  };
  suspended: string[];
  lapses: {
    [k: string]: string;
  };
  grantable: string[];
  createdAt: string;
  expiresAt: string | null;
  revokedAt: string | null;
  lastSeenAt: string | null;
  maxWaitMs: number | null;
}
export interface ConnectorsWire {
  listing: ConnectorListing;
  capabilities: CapabilityListing;
  audit: AuditPage;
}
export interface ConnectorListing {
  connectors: ConnectorSummary[];
}
/**
 * It has `health` if the config lets it be called, and otherwise an `obstacle`.
 *
 * `is_broken` tells a bad entry from one that is turned off or absent.
 */
export interface ConnectorSummary {
  name: string;
  label: string;
  kind: string | null;
  transport: string | null;
  health: Health | null;
  obstacle: string | null;
  isBroken: boolean;
}
/**
 * `idle` has not been needed yet. `problem` holds no secret.
 */
export interface Health {
  state: "idle" | "connecting" | "ready" | "retrying" | "failed";
  since: string;
  problem: string | null;
  restarts: number;
  capabilities: number | null;
}
export interface CapabilityListing {
  capabilities: Capability[];
}
export interface Capability {
  id: string;
  label: string;
  description: string;
  access: "read" | "write" | "consequential-write";
  inputSchema: {
    [k: string]: unknown;
  };
}
/**
 * Newest first. `next` is the `page` that follows.
 */
export interface AuditPage {
  records: AuditRecord[];
  next: string | null;
}
/**
 * `grant` and `approval` are what let it through. A workbench's call may have neither.
 *
 * Records are numbered from 1. `code` names a failure.
 */
export interface AuditRecord {
  number: number;
  host: string;
  client: string;
  via: string;
  upstream: string;
  capability: string;
  access: "read" | "write" | "consequential-write";
  grant: string | null;
  approval: string | null;
  startedAt: string;
  durationMs: number | null;
  outcome: "running" | "succeeded" | "error" | "failed" | "not-sent" | "unknown" | "interrupted";
  code: string | null;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface WorkbenchWire {
  listing: WorkbenchListing;
  detail: WorkbenchDetail;
}
/**
 * The latest change first.
 */
export interface WorkbenchListing {
  workbenches: WorkbenchFacts[];
}
/**
 * `host` is vouched for. `intent` and the other refs are that host's own words.
 *
 * It is `waiting` while an approval card for one of its operations is. `reason` says why it is
 * stale or closed.
 */
export interface WorkbenchFacts {
  workbenchId: string;
  adapterRef: string;
  adapterRevision: number;
  projectRef: string;
  host: string;
  hostSessionRef: string | null;
  operatorRef: string | null;
  intent: string;
  subjectRefs: string[];
  sourceVector: SourcePin[];
  state: "active" | "waiting" | "stale" | "closed";
  reason: string | null;
  representationRef: string | null;
  openedAt: string;
  updatedAt: string;
}
/**
 * One entry of a source vector. Any `status` but `stale` is only passed on.
 */
export interface SourcePin {
  authority: string;
  sourceRevision: string;
  observedAt: string;
  status: string;
}
/**
 * `adapter` is as it is now. The latest of the `receipts` comes first.
 */
export interface WorkbenchDetail {
  workbench: WorkbenchFacts;
  adapter: ProjectAdapter;
  representation: Representation | null;
  receipts: OperationReceipt[];
}
/**
 * The `revision` is its owner's count, not the store's.
 */
export interface ProjectAdapter {
  adapterId: string;
  namespace: string;
  revision: number;
  label: string;
  projectRef: string;
  projectKind: string;
  sourceAuthorities: string[];
  connectorRef: string;
  representationSchemaRefs: string[];
  operationDescriptors: AdapterOperation[];
}
/**
 * It calls `capability` of the adapter's connector.
 *
 * Without an `output_schema_ref`, whatever that returns is the result. A write runs only if its
 * `project_authorization_ref` names an operation that observes, and that one says yes.
 */
export interface AdapterOperation {
  operationId: string;
  effect: "observe" | "draft" | "stage-write" | "source-write";
  capability: string;
  description: string | null;
  inputSchemaRef: string | null;
  outputSchemaRef: string | null;
  permitRef: string;
  projectAuthorizationRef: string | null;
}
/**
 * `freshness` is the project's own word, or `stale` once its workbench has moved on.
 */
export interface Representation {
  representationId: string;
  workbenchId: string;
  projectRef: string;
  subjectRefs: string[];
  purpose: string;
  sourceVector: SourcePin[];
  generatedAt: string;
  freshness: string;
  layers: RepresentationLayer[];
  views: RepresentationView[];
}
export interface RepresentationLayer {
  layerId: string;
  meaning: string;
  evidenceClass:
    | "source-fact"
    | "deterministic-projection"
    | "derived-summary"
    | "illustration"
    | "unknown";
  sourceRefs: string[];
  producerRef: string | null;
  producerRevision: string | null;
}
/**
 * It has no `content` if its form is another, or its artifact is somewhere else.
 */
export interface RepresentationView {
  viewId: string;
  label: string;
  form: string;
  scale: string | null;
  artifactRef: string | null;
  layerRefs: string[];
  content: TableContent | TextContent | ImageContent | GraphContent | null;
}
/**
 * Each row has one cell for each column.
 */
export interface TableContent {
  form: "table";
  columns: TableColumn[];
  rows: (string | boolean | number | null)[][];
}
export interface TableColumn {
  label: string;
  layerRef: string | null;
}
/**
 * Plain text, never markup.
 */
export interface TextContent {
  form: "text";
  passages: TextPassage[];
}
export interface TextPassage {
  text: string;
  layerRef: string | null;
}
export interface ImageContent {
  form: "image";
  image: Image;
  alt: string;
}
export interface GraphContent {
  form: "graph";
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}
export interface DiagramNode {
  id: string;
  label: string;
  layerRef: string | null;
}
/**
 * `source` and `target` are ids of nodes.
 */
export interface DiagramEdge {
  source: string;
  target: string;
  label: string | null;
  layerRef: string | null;
}
/**
 * `effect` is what the adapter declares, and `access` what the connector says of the tool.
 *
 * `code` names a failure. `authorized_by` is the operation that allowed a write.
 */
export interface OperationReceipt {
  receiptId: string;
  workbenchId: string;
  operationId: string;
  effect: "observe" | "draft" | "stage-write" | "source-write";
  access: ("read" | "write" | "consequential-write") | null;
  authorizedBy: string | null;
  inputDigest: string;
  resultDigest: string | null;
  outcome: "succeeded" | "failed" | "stale";
  code: string | null;
  sourceVectorBefore: SourcePin[];
  sourceVectorAfter: SourcePin[];
  startedAt: string;
  completedAt: string;
}
export interface AppListing {
  origins: AllowedOrigin[];
  pairings: PairingSummary[];
}
export interface AllowedOrigin {
  origin: string;
  allowedAt: string;
}
/**
 * `app` and `project` are the app's own words, and null until a tab has connected.
 *
 * `expires_at` is when its present `state` runs out.
 */
export interface PairingSummary {
  id: string;
  host: string;
  client: string;
  origin: string;
  scopes: string[];
  intent: string;
  state: "invited" | "awaiting-approval" | "connected" | "ended";
  app: string | null;
  project: string | null;
  isResponsive: boolean;
  createdAt: string;
  expiresAt: string;
}
export interface ChecksWire {
  receipt: ObservedReceipt;
  records: ModelRecords;
}
/**
 * `tree` compares the files with the receipt, as they are now.
 *
 * `worktree` names the folder unless that is the project's own. `commands` are lost on a restart.
 */
export interface ObservedReceipt {
  hash: string;
  receipt: CheckReceipt;
  tree: "unchanged" | "changed" | "unavailable";
  worktree: string | null;
  commands: string[] | null;
}
/**
 * Its id is its digest. `is_detected` says that Mousecat chose the commands, not the host.
 */
export interface CheckReceipt {
  signalId: string;
  recordedAt: string;
  host: string;
  project: string;
  checkoutId: string;
  subfolderId: string | null;
  repository: string;
  modelDigest: string | null;
  modelClass: "unknown" | "local-small" | "local-medium" | "local-large";
  executionProfileId: string | null;
  work: Work;
  passed: boolean;
  outcomes: CheckOutcome[];
  isDetected: boolean;
  durationMs: number;
  treeDigest: string;
}
/**
 * What the checks were run for. Only an execution has a `policy_id`.
 */
export interface Work {
  mode: "coding" | "agentic" | "hybrid";
  taskCategory: "unknown" | "maintenance" | "feature" | "debugging" | "refactoring";
  retryCount: number;
  policyId: string | null;
}
export interface CheckOutcome {
  kind: "tests" | "lint" | "build" | "scope";
  passed: boolean;
}
export interface ModelRecords {
  models: ModelRecord[];
}
export interface ModelRecord {
  project: string;
  digest: string;
  tally: Tally;
}
/**
 * The receipts of one model in a project, or of one policy. `retries` is a histogram.
 */
export interface Tally {
  label: string | null;
  runs: number;
  passed: number;
  retries: number[];
  totalRetries: number;
}
export interface BookListing {
  books: BookView[];
}
/**
 * `records` has each candidate's receipts, and under `baseline_id` those of the `baseline`.
 */
export interface BookView {
  id: string;
  book: Book;
  baselineId: string;
  baseline: Policy;
  records: {
    [k: string]: Tally;
  };
}
/**
 * The last of `promoted` is the Champion. `change` is what made this revision.
 */
export interface Book {
  scope: PolicyScope;
  modelName: string | null;
  candidates: PolicyCandidate[];
  promoted: string[];
  pinned: string | null;
  pinnedScaling: Scaling | null;
  change: PolicyChange | null;
}
export interface PolicyScope {
  project: string;
  modelDigest: string;
  profileId: string;
  mode: "coding" | "agentic" | "hybrid";
  taskCategory: "unknown" | "maintenance" | "feature" | "debugging" | "refactoring";
}
/**
 * A `banned` one was rolled back for a security reason, and never runs again.
 */
export interface PolicyCandidate {
  id: string;
  policy: Policy;
  rationale: string | null;
  proposedBy: string;
  proposedAt: string;
  banned: boolean;
}
export interface Policy {
  protocolLevel: "low" | "medium" | "high";
  rounds: number;
  scaling: Scaling;
}
export interface Scaling {
  variations: number;
  temperatureSchedule: number[];
  consensusStrategy: "min_diff" | "unanimous";
  feedbackLoopEnabled: boolean;
}
/**
 * `by` is a host, or None for the operator.
 */
export interface PolicyChange {
  action: "propose" | "promote" | "rollback" | "pin" | "unpin" | "pin-scaling" | "unpin-scaling";
  by: string | null;
  at: string;
  candidateId: string | null;
  reason: string | null;
}
/**
 * `notifier` names the command in use, and `problem` says why nothing can be shown.
 */
export interface NotificationStatus {
  preferences: Preferences;
  notifier: string | null;
  problem: string | null;
}
export interface Preferences {
  muted: boolean;
  sound: boolean;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface ProjectsWire {
  overview: Overview;
  contents: Contents;
  summary: DataSummary;
  threads: ThreadPage;
}
export interface Overview {
  nodes: Node[];
}
/**
 * Something to enter in the view: `seen` is a project known only from its questions.
 *
 * Its work was asked from one of its `places`, or is among its `interaction_ids`; a group has
 * those of everything beneath it. `refs` are the names that the history knows it by, and
 * `surfaces` those whose files collect here.
 */
export interface Node {
  kind: "group" | "surface" | "seen" | "unassigned";
  id: string;
  label: string;
  root: string | null;
  readable: boolean;
  members: string[];
  missing: string[];
  refs: string[];
  surfaces: string[];
  places: Project[];
  interactionIds: string[];
}
/**
 * A surface's files. One that is not `readable` shows only what it declares.
 */
export interface Contents {
  surface: Surface;
  readable: boolean;
  documents: Document[];
}
/**
 * Its `root` is resolved. With no `permitted_by`, only `projects.roots` opens it.
 *
 * An `enclosing-project` is a folder around it that the operator added. `operator_paths` are the
 * files that the operator declared, which a host's registration leaves in place.
 */
export interface Surface {
  surfaceId: string;
  projectRef: string;
  projectKind: string;
  root: string;
  identityMarkers: string[];
  governingDocuments: GoverningDocument[];
  dataSources: DataSource[];
  interactionIds: string[];
  permittedBy: ("operator" | "enclosing-project" | "approval") | null;
  operatorPaths: string[];
  registeredBy: string;
  registeredAt: string;
}
export interface GoverningDocument {
  role: string;
  path: string;
  label: string | null;
  excerptLines: number;
  tailLines: number;
  required: boolean;
}
/**
 * A file, or a folder that declares every file beneath it.
 */
export interface DataSource {
  name: string;
  path: string;
  format: "json" | "jsonl" | "text";
  label: string | null;
  maxBytes: number;
  schema: string | null;
}
/**
 * It is `truncated` if the file goes on beyond its excerpt.
 */
export interface Document {
  path: string;
  exists: boolean;
  isDirectory: boolean;
  bytes: number | null;
  modifiedAt: string | null;
  problem: string | null;
  role: string;
  label: string;
  required: boolean;
  excerpt: string[];
  tail: string[];
  truncated: boolean;
}
/**
 * Of a file, or of a folder. It is `truncated` if only the start was counted.
 */
export interface DataSummary {
  path: string;
  exists: boolean;
  isDirectory: boolean;
  bytes: number | null;
  modifiedAt: string | null;
  problem: string | null;
  name: string;
  label: string;
  format: string;
  truncated: boolean;
  rows: number | null;
  parseFailures: number | null;
  keys: string[] | null;
  sampleRows: JsonValue[] | null;
  sampleTruncated: boolean;
  files: number | null;
  fileNames: string[] | null;
}
export interface ThreadPage {
  live: Thread[];
  archived: Thread[];
  next: string | null;
}
export interface Thread {
  interactionId: string;
  title: string;
  source: string;
  projectRef: string | null;
  agent: string;
  status: "open" | "held" | "answered" | "withdrawn";
  createdAt: string;
  updatedAt: string;
  itemCount: number;
  openCount: number;
  deferredCount: number;
  heldCount: number;
  withdrawnCount: number;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface HistoryWire {
  search: SearchPage;
  record: RecordPage | Unresolved;
  coverage: CoveragePage;
}
/**
 * It is `partial` if no record has every word, so that these have only some.
 */
export interface SearchPage {
  total: number;
  offset: number;
  limit: number;
  records: Hit[];
  facets: Facets;
  partial: boolean;
}
/**
 * `origin` says in words where it came from. `answer` is a ruling in brief.
 *
 * If nothing in `snippet` matches, `title_snippet` shows what does in the title.
 */
export interface Hit {
  ref: string;
  revision: string;
  title: string;
  kind: string;
  project: string | null;
  date: string;
  standing: string;
  indexedAt: string;
  versions: number;
  origin: string;
  answer: string | null;
  snippet: Span[];
  titleSnippet: Span[];
}
export interface Span {
  text: string;
  isMatch: boolean;
}
/**
 * Each count holds the query and every other filter. `months` is keyed YYYY-MM.
 */
export interface Facets {
  kinds: {
    [k: string]: number;
  };
  projects: {
    [k: string]: number;
  };
  standings: {
    [k: string]: number;
  };
  months: {
    [k: string]: number;
  };
}
/**
 * A question has `asked`, and an idea `idea`, in place of `source`.
 *
 * `item_id` is the item that the ref named, and a question's `body` only puts `asked` into words.
 * `backlinks` are the newest of `backlink_count`.
 */
export interface RecordPage {
  status: "resolved";
  summary: Summary;
  body: string;
  source: HostSource | FileSource | null;
  method: Method | null;
  asked: Asked | null;
  idea: Captured | null;
  itemId: string | null;
  gone: boolean;
  aliases: string[];
  links: ResolvedLink[];
  backlinks: ResolvedLink[];
  backlinkCount: number;
  revisions: Revision[];
  currentRevision: string;
}
export interface Summary {
  ref: string;
  revision: string;
  title: string;
  kind: string;
  project: string | null;
  date: string;
  standing: string;
  indexedAt: string;
  versions: number;
}
/**
 * `host` is what the writer called itself, and `written_by` the host whose token it held.
 */
export interface HostSource {
  kind: "host";
  host: string;
  sessionId: string;
  label: string | null;
  writtenBy: string | null;
}
/**
 * `headings` leads from the top of the file to this section.
 */
export interface FileSource {
  kind: "file";
  surfaceId: string;
  path: string;
  label: string | null;
  headings: string[];
  line: number | null;
  format: "markdown" | "json" | "text";
}
export interface Method {
  purpose: string;
  applicability: string;
  procedure: string;
  failures: string;
}
/**
 * An interaction as it stood at a revision. `superseded` is by item key.
 */
export interface Asked {
  interaction: Interaction;
  items: Item[];
  superseded: {
    [k: string]: Superseded;
  };
}
/**
 * `by` is the ref of the newer ruling, if there is one.
 */
export interface Superseded {
  by: string | null;
  at: string;
}
/**
 * An idea at a revision. `anchor` is of its capture, and `edit` of that revision, if later.
 *
 * `written_by` is the host whose token captured it. `board` and `erased` are as they are now.
 */
export interface Captured {
  ideaId: string;
  board: string;
  anchor: Said;
  writtenBy: string | null;
  edit: Said | null;
  horizon: "short" | "mid";
  reviewAt: string | null;
  erased: ("pruned" | "sensitive") | null;
}
/**
 * An anchor, less the session id with which its agent collects sensitive answers.
 */
export interface Said {
  author: string;
  host: string;
  messageId: string;
  at: string;
  isOperators: boolean;
}
/**
 * `ref` is the record to open: the target of a link, or the source of a backlink.
 */
export interface ResolvedLink {
  relation:
    | (
        | "references"
        | "based-on"
        | "implements"
        | "supports"
        | "supersedes"
        | "derived-from"
        | "tested-by"
        | "part-of"
        | "contains"
      )
    | ("extends" | "relates" | "depends-on");
  target: string;
  basis: string;
  ref: string | null;
  title: string | null;
  status: "resolved" | "ambiguous" | "unresolved" | "unresolved-revision";
}
/**
 * `change` says of an idea who did what.
 */
export interface Revision {
  revision: string;
  date: string;
  indexedAt: string;
  standing: string;
  change: string | null;
}
export interface Unresolved {
  status: "ambiguous" | "unresolved" | "unresolved-revision";
  requested: string;
  candidates: Summary[];
}
/**
 * `counts` is by status, over every page.
 */
export interface CoveragePage {
  counts: {
    [k: string]: number;
  };
  files: Coverage[];
  next: string | null;
}
/**
 * How one declared file stands. `revision` is the digest of its content.
 */
export interface Coverage {
  surfaceId: string;
  path: string;
  project: string;
  checkedAt: string;
  status: "indexed" | "missing" | "unavailable";
  revision: string | null;
  bytes: number | null;
  reason: string | null;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface PrecedentsWire {
  precedent: ItemPrecedent;
  successors: Successors;
  export: RulingsExport;
}
/**
 * `can_supersede` says whether the item's own answer is a ruling, or will be.
 */
export interface ItemPrecedent {
  offer: Offer | null;
  canSupersede: boolean;
}
/**
 * `draft` is the ruling as an answer to this question, if it can be given as one.
 *
 * It `is_successor` if the question resembled a ruling that this one has superseded.
 */
export interface Offer {
  ruling: RulingSummary;
  draft: Answer | null;
  isSuccessor: boolean;
}
/**
 * `key` is its item's. `verdict` is what was chosen, and `remarks` what was written.
 */
export interface RulingSummary {
  key: string;
  ref: string;
  question: string;
  verdict: string;
  remarks: string;
  answeredAt: string;
  corrected: boolean;
}
export interface Successors {
  rulings: RulingSummary[];
}
export interface RulingsExport {
  project: string;
  count: number;
  markdown: string;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface RegistryWire {
  looks: SkillLooks;
}
export interface SkillLooks {
  skills: SkillLook[];
}
/**
 * How cards show a skill that goes by any of `names`. A built-in one has no `namespace`.
 */
export interface SkillLook {
  names: string[];
  label: string;
  namespace: string | null;
  icon:
    | "beaker"
    | "book"
    | "box"
    | "branch"
    | "bug"
    | "chart"
    | "check"
    | "code"
    | "compass"
    | "database"
    | "eye"
    | "file"
    | "flag"
    | "flame"
    | "history"
    | "layers"
    | "lightbulb"
    | "list"
    | "map"
    | "message"
    | "route"
    | "scale"
    | "search"
    | "sparkles"
    | "target"
    | "users"
    | "wrench"
    | "zap";
  accent:
    | (
        | "red"
        | "orange"
        | "amber"
        | "lime"
        | "green"
        | "teal"
        | "cyan"
        | "blue"
        | "violet"
        | "magenta"
        | "pink"
        | "grey"
      )
    | null;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface ActivityWire {
  roster: Roster;
  context: WorkContext;
  recall: WorkRecall;
}
export interface Roster {
  agents: AgentActivity[];
  leftOut: number;
  delegations: DelegationList;
}
/**
 * The lists hold only the first few asks. `open_count` counts questions, the others asks.
 */
export interface AgentActivity {
  agent: Agent;
  project: Project | null;
  session: SessionBrief | null;
  lastHeardAt: string | null;
  isWaiting: boolean;
  waitingSince: string | null;
  open: AskBrief[];
  openCount: number;
  openAskCount: number;
  uncollected: AskBrief[];
  uncollectedCount: number;
  approvalIds: string[];
  lastAsk: AskBrief | null;
}
/**
 * The facts are the host's own words, as text and cut short.
 */
export interface SessionBrief {
  facts: {
    [k: string]: string;
  };
  startedAt: string;
  updatedAt: string;
  closedAt: string | null;
}
/**
 * `ref` names its history record. Its host `is_awaiting` it now, or was a moment ago.
 */
export interface AskBrief {
  interactionId: string;
  ref: string;
  title: string;
  sensitive: boolean;
  status: "pending" | "held" | "answered" | "withdrawn";
  itemCount: number;
  openCount: number;
  isAwaiting: boolean;
  askedAt: string;
  updatedAt: string;
}
/**
 * Those that run, then those that ended lately and have not rejoined.
 */
export interface DelegationList {
  shown: DelegationBrief[];
  hasMore: boolean;
}
/**
 * `question` is the held one that it started from, and `attempt` its latest.
 */
export interface DelegationBrief {
  id: string;
  agent: Agent;
  project: Project | null;
  question: QuestionBrief;
  upstream: string;
  capability: string;
  attempt: Attempt;
  startedAt: string;
}
/**
 * `said` is the operator's answer, or the reason for a hold.
 */
export interface QuestionBrief {
  interactionId: string;
  itemId: string;
  ref: string;
  title: string;
  sensitive: boolean;
  status: "open" | "deferred" | "answered" | "held" | "withdrawn";
  said: string | null;
  updatedAt: string;
}
/**
 * One call to the upstream. They are numbered from 1, and `code` names what went wrong.
 */
export interface Attempt {
  number: number;
  status: "running" | "completed" | "failed" | "interrupted" | "cancelled";
  upstreamOutcome: "pending" | "succeeded" | "failed" | "unknown" | "cancelled";
  code: string | null;
  timeoutMs: number;
  duplicateSideEffectAcknowledged: boolean;
  startedAt: string;
  endedAt: string | null;
}
export interface WorkContext {
  skill: Skill | null;
  framework: Framework | null;
  session: SessionBrief | null;
  chain: Chain;
  threads: ThreadFamily;
}
/**
 * `module_refs` are other names for it.
 */
export interface Skill {
  id: string;
  label: string;
  namespace: string | null;
  revision: number;
  role: string | null;
  accepts: JsonValue;
  returns: JsonValue;
  frameworkRefs: string[];
  moduleRefs: string[];
  intakeMode: "single-seam" | "mapped-seams" | "none";
  presentation: Presentation;
}
/**
 * The wall draws `icon` and `accent`. The rest is kept for hosts that draw their own.
 */
export interface Presentation {
  icon: string | null;
  accent: string | null;
  grammar: JsonValue;
  primitives: JsonValue;
  motion: JsonValue;
}
export interface Framework {
  id: string;
  label: string;
  namespace: string | null;
  revision: number;
  purpose: string | null;
  boundaryRefs: string[];
  router: JsonValue;
}
/**
 * `earlier` starts with the oldest of the steps shown. `later` followed on directly.
 */
export interface Chain {
  earlier: ChainStep[];
  hasMoreEarlier: boolean;
  current: ChainStep;
  later: ChainStep[];
  hasMoreLater: boolean;
}
/**
 * An ask, or with no `ask` a Total Recall. `route` is the handoff that led to it.
 */
export interface ChainStep {
  id: string;
  ask: AskBrief | null;
  skillLabel: string | null;
  route: Route | null;
}
/**
 * A handoff. `previous_result_ref` is an `interactionId`, or the ref of a Total Recall.
 */
export interface Route {
  id: string;
  frameworkRef: string;
  fromSkillRef: string;
  toSkillRef: string;
  previousResultRef: string;
  selectedBy: string;
  reason: string;
  contextRef: string | null;
  routedAt: string;
}
/**
 * `parents` start with the oldest of those shown. `seams` are a page of the card's own ask.
 */
export interface ThreadFamily {
  isQueued: boolean;
  parents: ParentThread[];
  hasMoreParents: boolean;
  children: QuestionBrief[];
  hasMoreChildren: boolean;
  seams: SeamRow[];
}
/**
 * It has no `question` if Mousecat was only told its id.
 */
export interface ParentThread {
  threadId: string;
  question: QuestionBrief | null;
}
/**
 * `parent_position` is where its parent thread stands, if that is in the same ask.
 */
export interface SeamRow {
  question: QuestionBrief;
  position: number;
  parentPosition: number | null;
}
/**
 * What is held or decided is looked for in recent asks only.
 */
export interface WorkRecall {
  open: AskBrief[];
  openAskCount: number;
  held: QuestionList;
  decided: QuestionList;
}
export interface QuestionList {
  questions: QuestionBrief[];
  count: number;
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface BulletinWire {
  board: BoardPage;
  idea: IdeaPage;
  matches: IdeaMatches;
}
/**
 * Cards that changed after the sequence asked for, or all of them, oldest first.
 *
 * Fetch `next` until it is null; later, ask for what is `since` the first page's `sequence`.
 */
export interface BoardPage {
  cards: IdeaCard[];
  next: string | null;
  sequence: number;
  room: BulletinRoom;
}
/**
 * `project` is the same for every spelling of `project_ref`. `excerpt` starts its text.
 */
export interface IdeaCard {
  ideaId: string;
  revision: number;
  project: string;
  projectRef: string;
  title: string;
  excerpt: string;
  author: string;
  status: "open" | "parked" | "addressed" | "archived" | "pruned";
  horizon: "short" | "mid";
  reviewAt: string | null;
  sensitive: boolean;
  links: IdeaLink[];
  createdAt: string;
  pin: Pin | null;
}
export interface IdeaLink {
  ideaId: string;
  relation: "extends" | "relates" | "depends-on";
}
/**
 * Where the operator left a card, from the corner of its project's island.
 */
export interface Pin {
  x: number;
  y: number;
}
export interface BulletinRoom {
  records: number;
  maxRecords: number;
  bytes: number;
  maxBytes: number;
  maxRevisions: number;
  maxLinks: number;
}
/**
 * `revisions` run from the first to the present one.
 */
export interface IdeaPage {
  card: IdeaCard;
  revisions: Idea[];
}
/**
 * `source` is the anchor of its capture, which never changes. A pruned one has no text.
 *
 * `origin` is its first owner, once it has been relocated.
 */
export interface Idea {
  ideaId: string;
  projectRef: string;
  surfaceId: string | null;
  title: string;
  proposition: string | null;
  source: Anchor;
  horizon: "short" | "mid";
  reviewAt: string | null;
  sensitive: boolean;
  links: IdeaLink[];
  status: "open" | "parked" | "addressed" | "archived" | "pruned";
  createdAt: string;
  captureHash: string | null;
  edit: Edit;
  origin: Owner | null;
}
/**
 * Who said it, and in which message.
 */
export interface Anchor {
  author: string;
  host: string;
  sessionId: string;
  messageId: string;
  at: string;
}
/**
 * What made one revision. `by` is the host whose token was used, and None for the operator.
 */
export interface Edit {
  action: "capture" | "amend" | "relocate" | "disposition" | "prune";
  at: string;
  source: Anchor;
  by: string | null;
  contentHash: string;
  movedFrom: Owner | null;
}
export interface Owner {
  projectRef: string;
  surfaceId: string | null;
}
export interface IdeaMatches {
  ideaIds: string[];
}
/**
 * Never sent: it gathers the types to generate.
 */
export interface GraphsWire {
  listing: GraphListing;
  drawing: GraphDrawing;
  part: GraphPart;
  matches: GraphMatches;
}
export interface GraphListing {
  graphs: GraphCard[];
  next: string | null;
}
/**
 * A declared graph. `version` is its last good one, and `preview` a connected part of it.
 */
export interface GraphCard {
  surfaceId: string;
  source: string;
  projectRef: string;
  label: string;
  path: string;
  version: GraphVersion | null;
  fault: GraphFault | null;
  preview: Skeleton | null;
}
/**
 * One good reading of a file. `digest` is the SHA-256 of its bytes.
 */
export interface GraphVersion {
  digest: string;
  revision: string;
  readAt: string;
  nodeCount: number;
  edgeCount: number;
}
/**
 * Why the file, as it is now, was refused. `path` is a JSON path.
 */
export interface GraphFault {
  code: string;
  path: string | null;
  cause: string;
  at: string;
}
/**
 * What it takes to draw a graph, in columns, with nodes and edges in the file's order.
 *
 * A number is a position: in `kinds`, `relations` or `evidence_classes`, or among the nodes.
 */
export interface Skeleton {
  ids: string[];
  labels: string[];
  nodeKinds: number[];
  edgeFrom: number[];
  edgeTo: number[];
  edgeRelations: number[];
  edgeEvidence: number[];
  kinds: string[];
  relations: string[];
  evidenceClasses: string[];
}
export interface GraphDrawing {
  version: GraphVersion;
  skeleton: Skeleton;
  views: GraphView[];
}
/**
 * An empty list filters nothing.
 */
export interface GraphView {
  id: string;
  label: string;
  nodeKinds: string[];
  relations: string[];
}
/**
 * A node or an edge, exactly as the file has it, unknown keys included.
 */
export interface GraphPart {
  digest: string;
  value: {
    [k: string]: JsonValue;
  };
}
/**
 * The positions of the nodes that match, best first.
 */
export interface GraphMatches {
  digest: string;
  nodes: number[];
}
/**
 * `not_shown` has the first few of `not_shown_count`.
 */
export interface World {
  sha256: string;
  identity: WorldIdentity;
  terrain: Terrain;
  regions: WorldRegion[];
  groves: Grove[];
  placements: Placement[];
  maps: WorldMap[];
  portals: PortalState[];
  notShown: NotShown[];
  notShownCount: number;
}
export interface WorldIdentity {
  id: string;
  displayName: string;
  sourceLabel: string;
  /**
   * @minItems 2
   * @maxItems 3
   */
  playerSpawnMeters: number[];
}
/**
 * Centred on the origin. Samples run along x, and then row by row along z.
 */
export interface Terrain {
  authority: "sampled-source" | "synthetic-fallback";
  columns: number;
  rows: number;
  cellSizeMeters: number;
  baseHeightMeters: number;
  primaryAmplitudeMeters: number;
  secondaryAmplitudeMeters: number;
  primaryFrequency: number;
  seed: number;
  waterLevelMeters: number;
  lowColor: string;
  midColor: string;
  highColor: string;
  waterColor: string;
  /**
   * @maxItems 256
   */
  elevationControlPoints: ControlPoint[];
  heightSamplesMeters: number[] | null;
  waterDepthSamplesMeters: number[] | null;
}
export interface ControlPoint {
  /**
   * @minItems 2
   * @maxItems 3
   */
  positionMeters: number[];
  radiusMeters: number;
  strengthMeters: number;
}
export interface WorldRegion {
  id: string;
  displayName: string;
  /**
   * @minItems 4
   * @maxItems 4
   */
  boundsMeters: number[];
  color: string;
}
export interface Grove {
  id: string;
  /**
   * @minItems 2
   * @maxItems 3
   */
  centerMeters: number[];
  radiusMeters: number;
  count: number;
  seed: number;
  trunkColor: string;
  canopyColor: string;
}
/**
 * A landmark or a parcel. `record` is what the file says at `path`.
 */
export interface Placement {
  landmark: Landmark;
  path: string;
  record: {
    [k: string]: JsonValue;
  };
}
export interface Landmark {
  id: string;
  displayName: string;
  kind: string;
  /**
   * @minItems 2
   * @maxItems 3
   */
  positionMeters: number[];
  /**
   * @minItems 3
   * @maxItems 3
   */
  sizeMeters: number[];
  yawDegrees: number;
  color: string;
}
/**
 * An interior with a `footprint` is laid inside that landmark, and otherwise stands apart.
 */
export interface WorldMap {
  id: string;
  displayName: string;
  kind: "exterior" | "interior";
  grid: TraversalGrid | null;
  /**
   * @maxItems 16
   */
  paths: WorldPath[];
  footprint: string | null;
  floorColor: string;
  wallColor: string;
}
/**
 * `#` is blocked and `.` is open. Rows run along z, from the corner at `origin_meters`.
 */
export interface TraversalGrid {
  /**
   * @minItems 2
   * @maxItems 3
   */
  originMeters: number[];
  cellSizeMeters: number;
  /**
   * @minItems 1
   * @maxItems 512
   */
  rows: string[];
}
export interface WorldPath {
  /**
   * @minItems 2
   * @maxItems 128
   */
  pointsMeters: number[][];
  widthMeters: number;
  color: string;
}
export interface PortalState {
  portal: Portal;
  inactiveBecause: string | null;
}
/**
 * `map` is an interior that stands apart. Without it, the portal is outside.
 */
export interface Portal {
  id: string;
  displayName: string;
  map: string | null;
  /**
   * @minItems 2
   * @maxItems 3
   */
  positionMeters: number[];
  destination: string;
}
export interface NotShown {
  path: string;
  reason: string;
}
