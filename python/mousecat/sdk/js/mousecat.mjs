// Mousecat's client and host adapter for JavaScript. It is one file with no imports, so that a
// harness can copy it. mousecat.d.mts holds its types and describes each method.

/** @import * as Sdk from "./mousecat.mjs" */
/** @import { Json, Result } from "./mousecat.mjs" */

const PROTOCOL_VERSION = "2025-06-18";
// Longer than a service manager takes to restart the daemon.
const RECONNECT_MS = 15_000;
const RETRY_MS = 250;
const POLL_MS = 30_000;
const LAST_LOOK_MS = 1_000;
// Each look for the daemon starts a program.
const LOOK_AGAIN_MS = 2_000;
// A longer delay overflows a timer, which then fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const RESTARTING = ["not-running", "daemon-unreachable"];
const PASSING_REFUSALS = ["too-many-waits", "request-cancelled"];
// The daemon ends these by a deadline of its own, which may be hours away. Hanging up sooner would
// cancel their work halfway.
const LONG_TOOL = /^mousecat[._](bridge|delegation|execute|invoke|route|verify|workbench)$/;

// Errors

export class MousecatError extends Error {
  /** @param {string | number} code @param {string} message @param {Json} [details] */
  constructor(code, message, details = {}) {
    super(message);
    this.name = new.target.name;
    this.code = code;
    this.details = details;
    // It may hold a capability, which must not reach a log with the error.
    Object.defineProperty(this, "details", { enumerable: false });
  }
}
export class MousecatTransportError extends MousecatError {}
export class MousecatRpcError extends MousecatError {}
export class MousecatToolError extends MousecatError {}

/** @param {unknown} error @param {(string | number)[]} codes */
function hasCode(error, ...codes) {
  return error instanceof MousecatError && codes.includes(error.code);
}

// Finding the daemon

/** @typedef {{ url: string, token: string | undefined, distrust?: () => void }} Address */
/** @typedef {() => Promise<Address>} Locate */

/** @param {Sdk.ClientOptions} options @returns {Locate} */
function locator({ endpoint, token, home, command = "mousecatd" }) {
  if (token !== undefined && !/^[!-~]+$/.test(token.trim())) {
    throw new TypeError("token: must be one line of ASCII, as `mousecatd host add` prints it.");
  }
  if (endpoint === undefined) return homeLocator(command, home, token?.trim());
  if (home !== undefined) throw new TypeError("Give an endpoint or a home, not both.");
  const url = new URL(endpoint);
  if (!/^https?:$/.test(url.protocol)) throw new TypeError("endpoint: must start with http://.");
  url.pathname = url.pathname.replace(/\/$/, "") || "/mcp";
  return async () => ({ url: url.href, token: token?.trim() });
}

/**
 * A token goes only to the port of the daemon that holds the home's lock. Node cannot test a
 * lock, so `mousecatd` does; its word stands while that daemon's record and process last.
 *
 * @param {string} command @param {string | undefined} home @param {string | undefined} token
 * @returns {Locate}
 */
function homeLocator(command, home, token) {
  const { process } = /** @type {Json} */ (globalThis);
  if (!process?.getBuiltinModule) throw new TypeError("endpoint: is required, or Node 20.16.");
  const { readFile } = process.getBuiltinModule("node:fs/promises");
  const { promisify } = process.getBuiltinModule("node:util");
  const execFile = promisify(process.getBuiltinModule("node:child_process").execFile);
  const env = { ...process.env, ...(home && { MOUSECAT_HOME: home }) };
  /** @type {Json | undefined} */
  let known;
  /** @type {Promise<Json> | undefined} */
  let finding;

  /** @param {Json} places @returns {Promise<string>} */
  const recordIn = (places) => readFile(`${places.home}/daemon.json`, "utf8").catch(() => "{}");

  async function find() {
    const { stdout } = await execFile(command, ["sdk", "--json"], { env, windowsHide: true });
    const places = JSON.parse(stdout);
    return { ...places, record: await recordIn(places), foundAt: performance.now() };
  }

  /** @param {Json} places */
  async function stillHolds(places) {
    if ((await recordIn(places)) !== places.record) return false;
    if (!places.mcpUrl) return performance.now() - places.foundAt < LOOK_AGAIN_MS;
    try {
      const { pid, port } = JSON.parse(places.record);
      // Signal 0 sends nothing, and throws if there is no such process.
      return new URL(places.mcpUrl).port === `${port}` && process.kill(pid, 0);
    } catch {
      return false;
    }
  }

  function distrust() {
    known = undefined;
  }

  return async () => {
    let places = known;
    try {
      if (!places || !(await stillHolds(places))) {
        finding ??= find().finally(() => {
          finding = undefined;
        });
        places = known = await finding;
      }
      if (places.mcpUrl) {
        const held = token ?? (await readFile(places.tokenFile, "utf8")).trim();
        return { url: places.mcpUrl, token: held, distrust };
      }
    } catch (error) {
      const remedy = "Put mousecatd on PATH, or give `command` or `endpoint`.";
      throw new MousecatTransportError("home-unreadable", `${error}. ${remedy}`);
    }
    const message = `Mousecat is not running for ${places.home}. Start it with \`mousecatd serve\`.`;
    throw new MousecatTransportError("not-running", message);
  };
}

// MCP over HTTP, as little of it as a tool call needs

/**
 * The message with this id, from a JSON body or from a stream of events.
 *
 * @param {string} body @param {boolean} isStream @param {number} id
 */
function replyIn(body, isStream, id) {
  if (!isStream) return parsed(body);
  for (const event of body.split(/\r?\n\r?\n/)) {
    const lines = event.split(/\r?\n/).filter((line) => line.startsWith("data:"));
    const message = parsed(lines.map((line) => line.slice("data:".length)).join("\n"));
    if (message?.id === id && !message.method) return message;
  }
}

/** @param {string} text @returns {Json | undefined} */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {Response} response @param {string} body @param {number} id @returns {Json} */
function resultIn(response, body, id) {
  const isStream = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
  const reply = replyIn(body, isStream, id);
  if (reply?.result) return reply.result;
  if (reply?.error?.code) {
    throw new MousecatRpcError(reply.error.code, reply.error.message, reply.error);
  }
  if (reply?.code) throw new MousecatTransportError(reply.code, reply.message, reply);
  // A daemon that is stopping may cut a call short.
  const code = isStream || response.status >= 500 ? "daemon-unreachable" : "invalid-reply";
  throw new MousecatTransportError(code, `The server gave HTTP ${response.status}, and no MCP.`);
}

/** @param {Json} result @returns {Json} */
function dataIn({ structuredContent, content = [], isError }) {
  const [text, ...images] = content;
  const data = structuredContent ?? parsed(text?.text);
  if (!data) throw new MousecatTransportError("invalid-reply", "The tool's result holds no data.");
  if (isError) {
    const code = data.code ?? data.reason ?? "tool-error";
    throw new MousecatToolError(code, data.message ?? "The tool refused the call.", data);
  }
  return images.length ? { ...data, imageContent: images } : data;
}

/**
 * Node's fetch gives up on a reply that has not begun after 300 s, and has no option against that.
 *
 * @param {string} url @param {RequestInit} init
 */
async function fetchPatiently(url, init) {
  const { process } = /** @type {Json} */ (globalThis);
  if (!process?.getBuiltinModule) return fetch(url, init);
  const http = process.getBuiltinModule(url.startsWith("https:") ? "node:https" : "node:http");
  const { text } = process.getBuiltinModule("node:stream/consumers");
  const { method, headers, signal, body } = init;
  const reply = await new Promise((resolve, reject) => {
    // The shared agent has a time-out of its own.
    const request = http.request(url, { method, headers, signal, agent: false }, resolve);
    request.on("error", reject).end(body);
  });
  return new Response(await text(reply), { status: reply.statusCode, headers: reply.headers });
}

/** @param {Sdk.ClientOptions} options */
function connect(options) {
  const { fetch = globalThis.fetch, protocolVersion = PROTOCOL_VERSION } = options;
  const fetchLong = options.fetch ?? fetchPatiently;
  const clientInfo = { name: "JavaScript SDK", version: "1", ...options.clientInfo };
  const cwd = /** @type {Json} */ (globalThis).process?.cwd();
  const locate = locator(options);
  let closing = new AbortController();
  let requests = 0;
  // The daemon keeps no state behind it, so it outlives a restart.
  /** @type {Sdk.McpSession | null} */
  let session = null;

  /** @param {RequestInit} request */
  async function send(request, { sessionId = session?.sessionId, isLong = false }) {
    const { url, token, distrust } = await locate();
    const headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": protocolVersion,
      ...(sessionId && { "mcp-session-id": sessionId }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...(cwd && { "mousecat-cwd": encodeURIComponent(cwd) }),
    };
    try {
      const transport = isLong ? fetchLong : fetch;
      const response = await transport(url, { ...request, headers, redirect: "manual" });
      return { response, body: await response.text() };
    } catch (error) {
      request.signal?.throwIfAborted();
      distrust?.();
      const cause = (error instanceof Error && error.cause) || error;
      throw new MousecatTransportError("daemon-unreachable", `${url} did not answer (${cause}).`);
    }
  }

  /** @param {string} method @param {Json} params @param {AbortSignal} [signal] */
  async function request(method, params, signal) {
    const id = ++requests;
    const message = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    const post = { method: "POST", body: message, signal: until(signal) };
    const { response, body } = await send(post, { isLong: LONG_TOOL.test(params.name ?? "") });
    return { result: resultIn(response, body, id), headers: response.headers };
  }

  /** Aborts with any of these, or when the client is closed. */
  function until(/** @type {(AbortSignal | undefined)[]} */ ...signals) {
    return AbortSignal.any([closing.signal, ...signals.filter((signal) => signal !== undefined)]);
  }

  /** @param {AbortSignal} [signal] */
  async function open(signal) {
    if (session) return session;
    const hello = { protocolVersion, capabilities: {}, clientInfo };
    const { result, headers } = await request("initialize", hello, signal);
    const sessionId = headers.get("mcp-session-id");
    if (!sessionId || result.protocolVersion !== protocolVersion) {
      const message = `The server opened no MCP session of version ${protocolVersion}.`;
      throw new MousecatTransportError("invalid-reply", message);
    }
    // Of several first calls at once, all must go on as the same agent.
    session ??= Object.freeze({ sessionId, protocolVersion, serverInfo: result.serverInfo });
    return session;
  }

  return {
    open,
    until,
    describe: () => session,
    reconnectMs: options.reconnectMs ?? RECONNECT_MS,
    /** @type {Map<string, string>} */
    namespaceTokens: new Map(),

    /** @param {string} name @param {Json} args @param {AbortSignal} [signal] */
    async call(name, args, signal) {
      await open(signal);
      return dataIn((await request("tools/call", { name, arguments: args }, signal)).result);
    },

    async close() {
      const sessionId = session?.sessionId;
      closing.abort();
      closing = new AbortController();
      session = null;
      const farewell = { method: "DELETE", signal: AbortSignal.timeout(LAST_LOOK_MS) };
      // A daemon that has gone has no session to end.
      if (sessionId) await send(farewell, { sessionId }).catch(() => {});
    },
  };
}

// What a client and an adapter both do

/** @typedef {ReturnType<typeof connect>} Connection */

/** @param {number} ms @param {AbortSignal} signal @returns {Promise<void>} */
function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal.addEventListener("abort", abort, { once: true });
  });
}

/** @param {string} prefix */
function newId(prefix) {
  return `${prefix}-${crypto.randomUUID()}`;
}

/** @param {Result | string} asked @returns {Result} */
function asResult(asked) {
  if (typeof asked !== "string") return asked;
  return { interactionId: asked, status: "pending", responses: [] };
}

/** With the session that asked, which may be another than this connection's. */
function naming(/** @type {Json} */ { interactionId, next }) {
  return { interactionId, sessionId: next?.arguments?.sessionId };
}

/** The call that reads it again. A skill's needs the capability that it came with. */
function readingOf(/** @type {Json} */ asked) {
  const { arguments: pending, framework: settled } = asked.continuation ?? {};
  const continuationToken =
    asked.continuationToken ?? pending?.continuationToken ?? settled?.resultToken;
  const args = { ...naming(asked), action: "await", continuationToken };
  return { tool: continuationToken ? "mousecat_skill" : "mousecat_widget", args };
}

/** A stream leaves out images that are too large for it, or else the answers and progress. */
function isWhole(/** @type {Json} */ result) {
  return result.progress && !result.moreImages;
}

/** @param {Result} result @returns {Sdk.Answer} */
function answerIn(result) {
  const [response] = result.responses;
  if (response?.status === "answered") {
    const { value, selectedOption: choice, notes, comments } = response;
    const approved = choice === "approve" && !notes && !comments;
    return { status: "answered", approved, value, choice, notes, result };
  }
  const status = response ? "held" : "withdrawn";
  const notes = response?.notes ?? result.reason ?? null;
  const get = () => {
    throw new MousecatError(status, `The question has no answer; it is ${status}.`);
  };
  const answer = /** @type {const} */ ({ status, approved: false, notes, result });
  return Object.defineProperties(answer, { value: { get }, choice: { get } });
}

/** @param {Result} previous */
function capabilityOf(previous) {
  const framework = previous.continuation?.framework;
  if (!framework) {
    const message = "The result carries no capability to hand on. Is it a skill's, and settled?";
    throw new MousecatError(previous.status, message);
  }
  const { previousSkillRef, resultRef, resultToken } = framework;
  return { previousSkillRef, previousResultRef: resultRef, previousResultToken: resultToken };
}

/** @param {Connection} connection @param {(tool: string, args: Json) => Json} sign */
function callsOver(connection, sign) {
  /** @type {Sdk.MousecatClient["callTool"]} */
  async function callTool(name, args = {}, { signal } = {}) {
    return connection.call(name, sign(name, args), signal);
  }

  /**
   * For a call that is safe to repeat. A daemon that was never there is reported at once.
   *
   * @param {string} tool @param {Json} args @param {Sdk.CallOptions} [options]
   */
  async function insist(tool, args, options = {}, patienceMs = connection.reconnectMs) {
    const signal = connection.until(options.signal);
    const deadline = performance.now() + patienceMs;
    for (;;) {
      try {
        return await callTool(tool, args, { signal });
      } catch (error) {
        const isRestart = connection.describe() && hasCode(error, ...RESTARTING);
        if (!isRestart || performance.now() >= deadline) throw error;
      }
      await sleep(RETRY_MS, signal);
    }
  }

  /**
   * @param {Json} asked @param {number} waitMs
   * @param {Sdk.CallOptions} options @param {number} [patienceMs]
   */
  async function read(asked, waitMs, options, patienceMs) {
    if (asked.status === "observed") return /** @type {Result} */ (asked);
    const { tool, args } = readingOf(asked);
    let result = await insist(tool, { ...args, waitMs }, options, patienceMs);
    if (waitMs && !isWhole(result)) result = await insist(tool, args, options, patienceMs);
    return /** @type {Result} */ (result);
  }

  /**
   * With an id of its own, a repeat finds the question instead of asking it twice.
   *
   * @param {string | Sdk.Ask} ask @param {Sdk.CallOptions} [options] @param {number} [patienceMs]
   */
  async function post(ask, options, patienceMs) {
    const fields = typeof ask === "string" ? { prompt: ask } : ask;
    const interactionId = fields.interactionId ?? newId("q");
    const args = { ...fields, interactionId, waitMs: 0 };
    const posted = await insist("mousecat_ask", args, options, patienceMs).catch((error) => {
      // Nobody else has an id that was made here, so the first attempt arrived.
      if (fields.interactionId || !hasCode(error, "duplicate-interaction-id")) throw error;
    });
    return { ...posted, ...asResult(interactionId) };
  }

  /** @type {Sdk.MousecatClient["wait"]} */
  async function wait(asked, { signal: abort, timeoutMs = Infinity } = {}) {
    let latest = asResult(asked);
    if (latest.status === "observed") return latest;
    const isTimed = timeoutMs <= LONGEST_TIMER_MS;
    const timeout = isTimed ? AbortSignal.timeout(Math.max(Math.ceil(timeoutMs), 0)) : undefined;
    const signal = connection.until(abort, timeout);
    try {
      for (;;) {
        try {
          latest = await read(latest, POLL_MS, { signal }, Infinity);
          if (latest.status !== "pending") return latest;
        } catch (error) {
          if (!hasCode(error, ...PASSING_REFUSALS)) throw error;
        }
        // A daemon that is stopping ends each wait at once.
        await sleep(RETRY_MS, signal);
      }
    } catch (error) {
      if (!timeout?.aborted || error !== timeout.reason) throw error;
    }
    const lastLook = { signal: AbortSignal.timeout(LAST_LOOK_MS) };
    const last = await read(latest, 0, lastLook, 0).catch(() => undefined);
    if (last && last.status !== "pending") return last;
    const message = `The operator has not settled ${latest.interactionId} yet.`;
    throw new MousecatError("timed-out", message, last ?? latest);
  }

  /** @param {Json} given @param {Sdk.CallOptions} [options] */
  async function start(given, options) {
    const namedAs = given.source?.invocationId ?? given.invocationId ?? given.interactionId;
    const args = { ...given, invocationId: namedAs ?? newId("invocation") };
    return insist("mousecat_skill", args, options).catch((error) => {
      if (namedAs || !hasCode(error, "skill-continuation-token-required")) throw error;
      // The first attempt arrived, and its token was lost. The answers need none.
      const { interactionId, next } = error.details;
      const result = { ...asResult(interactionId), next };
      return given.action === "handoff" ? { ok: true, result } : result;
    });
  }

  /** @param {string} action @param {Json} registration */
  async function register(action, registration) {
    const named = registration.namespace ?? registration.projectAdapter?.namespace;
    // The daemon lowercases it too.
    const namespace = `${named}`.toLowerCase();
    const held = registration.namespaceToken ?? connection.namespaceTokens.get(namespace);
    const permit = registration.permit ?? { profileId: "operator-interaction" };
    // Without the token, a repeat of a write that arrived would be taken for a stranger's.
    const send = held ? insist : callTool;
    const args = { ...registration, action, permit, namespaceToken: held };
    const reply = await send("mousecat_registry", args);
    const namespaceToken = reply.namespaceToken ?? held;
    connection.namespaceTokens.set(namespace, namespaceToken);
    return { ...reply, namespaceToken };
  }

  /** @type {Omit<Sdk.MousecatHostAdapter, "identity" | "heartbeat" | "closeSession">} */
  const calls = {
    callTool,
    wait,
    post: (ask, options) => post(ask, options),

    async ask(question, { signal, timeoutMs = Infinity } = {}) {
      if (typeof question !== "string" && question.items) {
        throw new TypeError("ask() takes one question. For several, use post() and wait().");
      }
      const deadline = performance.now() + timeoutMs;
      const posted = await post(question, { signal }, timeoutMs);
      return answerIn(await wait(posted, { signal, timeoutMs: deadline - performance.now() }));
    },

    async withdraw(asked, reason) {
      const result = asResult(asked);
      await insist("mousecat_widget", { ...naming(result), action: "close", reason }).catch(
        (error) => {
          if (!hasCode(error, "no-open-items")) throw error;
        },
      );
      return read(result, 0, {});
    },

    registerFramework: (registration) => register("register", registration),
    registerProjectAdapter: (registration) => register("register-project-adapter", registration),

    async openProjectWorkbench(opening, options) {
      const opened = await callTool("mousecat_workbench", { ...opening, action: "open" }, options);
      return /** @type {Sdk.OpenedWorkbench} */ (opened);
    },

    snapshotProjectWorkbench: (opened, options) =>
      insist("mousecat_workbench", { ...opened, action: "snapshot" }, options),

    operateProjectWorkbench: (operation, options) =>
      callTool("mousecat_workbench", { ...operation, action: "operate" }, options),

    closeProjectWorkbench: (opened, options) =>
      insist("mousecat_workbench", { ...opened, action: "close" }, options),

    async invokeSkill(invocation, options) {
      return /** @type {Result} */ (await start({ ...invocation, action: "invoke" }, options));
    },

    async awaitSkill(asked, { signal, waitMs = asked.waitMs ?? POLL_MS } = {}) {
      return read(asked, waitMs, { signal });
    },

    /** @param {Result | Sdk.Handoff} first @param {Sdk.Handoff} [next] */
    async handoffSkill(first, next) {
      const given = next ? { ...next, ...capabilityOf(/** @type {Result} */ (first)) } : first;
      const route = { selectedBy: sign("mousecat_skill", given).source?.host, ...given.route };
      return /** @type {Sdk.HandedOff} */ (await start({ ...given, route, action: "handoff" }));
    },
  };

  /** @param {Json} args */
  async function session(args) {
    return /** @type {{ session: Sdk.Session }} */ (await insist("mousecat_session", args));
  }

  return { calls, session };
}

// The client

/** @type {WeakMap<object, Connection>} */
const connections = new WeakMap();

/** @type {typeof Sdk.createMousecatClient} */
export function createMousecatClient(options = {}) {
  const connection = connect(options);
  const { calls, session } = callsOver(connection, (_tool, args) => args);
  const client = Object.freeze({
    ...calls,
    initialize: () => connection.open(),
    describeSession: connection.describe,
    close: connection.close,
    /** @param {string | Json} beat @param {Json} [facts] */
    heartbeat(beat, facts) {
      const fields = typeof beat === "string" ? { sessionId: beat, facts } : beat;
      return session({ ...fields, action: "heartbeat" });
    },
  });
  connections.set(client, connection);
  return client;
}

// The host adapter

// The daemon reads both spellings.
const CLAIM = /^(host|provider|model|(profile|session|thread)(Id|_id))$/;

/** @param {unknown} fields @returns {Json} */
function withoutClaims(fields) {
  const entries = fields && typeof fields === "object" ? Object.entries(fields) : [];
  return Object.fromEntries(entries.filter(([name]) => name !== "toJSON" && !CLAIM.test(name)));
}

/**
 * A part of the identity that is not set cannot be claimed either.
 *
 * @param {Sdk.HostIdentity} identity @param {string} tool @param {Json} args
 */
function signed(identity, tool, args) {
  const kind = tool.replace(/^mousecat[._]/, "");
  const isAsking = kind === "ask" || kind === "widget";
  const fields = withoutClaims(args);
  // Unasked for, it would narrow a Total Recall to this session.
  if (!args.skillRef || args.sessionId || kind !== "skill") fields.sessionId = identity.sessionId;
  if (isAsking || kind === "skill") fields.source = { ...withoutClaims(args.source), ...identity };
  if (isAsking && args.request) fields.request = { ...withoutClaims(args.request), source: null };
  if (kind === "session") fields.facts = { ...withoutClaims(args.facts), ...identity };
  if (kind === "workbench") fields.hostSessionRef = identity.sessionId;
  if (kind === "host_state" || kind === "host-state") fields.profileId = identity.profileId;
  return fields;
}

/** @type {typeof Sdk.createMousecatHostAdapter} */
export function createMousecatHostAdapter(client, given) {
  const connection = connections.get(client);
  if (!connection) throw new TypeError("client: must come from createMousecatClient().");
  const {
    profileId = "generic-mcp",
    host = profileId,
    sessionId,
    threadId,
    provider,
    model,
  } = given;
  for (const [name, value] of Object.entries({ profileId, host, sessionId })) {
    if (!value?.trim()) throw new TypeError(`${name}: must not be blank.`);
  }
  const identity = Object.freeze({ profileId, host, sessionId, threadId, provider, model });
  const { calls, session } = callsOver(connection, (tool, args) => signed(identity, tool, args));
  return Object.freeze({
    ...calls,
    identity,
    heartbeat: (/** @type {Json | undefined} */ facts) => session({ action: "heartbeat", facts }),
    closeSession: () => session({ action: "close" }),
  });
}

// Conformance

const CONFORMANCE_MS = 300_000;
const APPROVAL_WAIT_MS = 20_000;
const ROUND_TRIP = "operator-decision-round-trip";
const DISCOVERY = "provider-discovery-when-configured";
const READ = "provider-read-when-configured";
const CONFORMANCE_SEAM = {
  id: "host-conformance",
  prompt: "Do you see this conformance check?",
  description: "A host is testing its link to Mousecat. Choose **Observed**, with no note.",
  options: [
    { label: "Observed", value: "observed", recommended: true },
    { label: "Something is wrong", value: "not-observed" },
  ],
  allowFreeform: false,
};

/**
 * @param {unknown} holds @param {string} requirement @param {string} cause
 * @returns {asserts holds}
 */
function check(holds, requirement, cause, code = "conformance-failed") {
  if (!holds) throw new MousecatError(code, `${requirement} failed: ${cause}.`, { requirement });
}

/**
 * Returns the receipt's part, which holds nothing that the upstream said.
 *
 * @param {Sdk.MousecatHostAdapter} adapter @param {Sdk.UpstreamRead} read
 * @param {Sdk.ConformanceOptions} options
 */
async function upstreamRead(
  adapter,
  { upstream, capability, payload },
  { signal, timeoutMs = CONFORMANCE_MS },
) {
  /** @param {string} requirement @param {Sdk.Json} call @returns {Promise<any>} */
  async function forwarded(requirement, call) {
    const deadline = Date.now() + timeoutMs;
    for (;;) {
      const waitMs = Math.min(Math.max(deadline - Date.now(), 0), APPROVAL_WAIT_MS);
      const sent = { upstream, unpaged: true, waitMs, ...call };
      try {
        return (await adapter.callTool("mousecat_invoke", sent, { signal })).result;
      } catch (error) {
        if (!(error instanceof MousecatToolError)) throw error;
        check(error.details.approval, requirement, `${error.message} [${error.code}]`);
      }
      const silence = `the operator did not approve ${call.capability} in time`;
      check(Date.now() < deadline, requirement, silence, "conformance-timed-out");
    }
  }
  /** @type {{ tools: { name: string, access: string }[] }} */
  const { tools } = await forwarded(DISCOVERY, { capability: "tools/list" });
  const isOffered = tools.some(({ name, access }) => name === capability && access === "read");
  check(isOffered, DISCOVERY, `${upstream} does not offer ${capability} as a read`);
  const { adapterRef = null } = await forwarded(READ, { capability, payload });
  return { upstream, capability, adapterRef, toolCount: tools.length };
}

/**
 * Returns the upstream's part of the receipt, and the part of the continuation that is no secret.
 *
 * @param {Sdk.MousecatHostAdapter} adapter @param {string} interactionId
 * @param {Sdk.ConformanceOptions} options
 */
async function lifecycle(adapter, interactionId, options) {
  const { signal, onWaiting, timeoutMs = CONFORMANCE_MS, integration: read } = options;
  const { host, sessionId } = adapter.identity;
  const { session } = await adapter.heartbeat();
  const isBound = session.id === sessionId && session.facts.host === host;
  check(isBound, "bound-host-identity", "the heartbeat names another host or session");

  const integration = read ? await upstreamRead(adapter, read, options) : null;

  const intake = { seams: [CONFORMANCE_SEAM] };
  const title = "Host conformance";
  const asked = await adapter.invokeSkill({ skillRef: "crucible", title, intake, interactionId });
  // It is pending, unless a scripted operator was quicker than the reply.
  check(asked.interactionId === interactionId, ROUND_TRIP, "the skill opened no question");
  const { source } = asked.intake;
  const isEchoed = source.sessionId === sessionId && source.host === host;
  check(isEchoed, "bound-host-identity", "the skill names another host or session");

  onWaiting?.(interactionId);
  const result = await adapter.wait(asked, { signal, timeoutMs }).catch((error) => {
    if (!hasCode(error, "timed-out")) throw error;
  });
  const silence = `the operator did not answer within ${timeoutMs / 1000} s`;
  check(result, ROUND_TRIP, silence, "conformance-timed-out");
  const { status, responses, continuation } = result;
  const unanswered = `the question was ${status}, not answered`;
  check(status === "answered", ROUND_TRIP, unanswered, `conformance-${status}`);
  const mismatch = 'the answer was not "Observed", with no note';
  check(responses[0]?.value === "observed", ROUND_TRIP, mismatch, "conformance-wrong-answer");

  const framework = continuation?.framework;
  const isOpen = framework?.fixedNextSkill === null && framework.resultRef && framework.resultToken;
  check(isOpen, "contextual-continuation", "the result cannot be routed freely");

  const closed = await adapter.closeSession();
  check(closed.session.status === "closed", "host-session-closure", "the session stayed open");
  const { frameworkRef, previousSkillRef, availableSkillRefs, fixedNextSkill } = framework;
  return {
    continuation: { frameworkRef, previousSkillRef, availableSkillRefs, fixedNextSkill },
    integration,
  };
}

/**
 * @param {Sdk.MousecatHostAdapter | Sdk.MousecatClient} target
 * @param {Sdk.ConformanceOptions} options
 * @returns {Promise<Sdk.ConformanceReceipt>}
 */
export async function runMousecatHostConformance(target, options = {}) {
  const identity = /** @type {Sdk.HostIdentity} */ (options);
  const adapter = "identity" in target ? target : createMousecatHostAdapter(target, identity);
  const status = await adapter.callTool("mousecat_status", {}, options);
  check(status.ok === true, "runtime-status", "the status is not ok");
  // Named here, so that it can be withdrawn even if the invoke's reply is lost.
  const interactionId = newId("conformance");
  const observed = await lifecycle(adapter, interactionId, options).catch(async (error) => {
    const withdrawal = adapter.withdraw(interactionId, "The conformance check ended.");
    await Promise.allSettled([withdrawal, adapter.closeSession()]);
    throw error;
  });
  const { profileId, host, provider = null, sessionId } = adapter.identity;
  return {
    schema: "mousecat.sdk-host-conformance/1",
    ok: true,
    profileId,
    host,
    provider,
    sessionId,
    interactionId,
    decisionStatus: "answered",
    ...observed,
    hostSessionClosed: true,
    checkedRequirements: [
      "transport-session",
      "runtime-status",
      "bound-host-identity",
      ROUND_TRIP,
      "contextual-continuation",
      "host-session-closure",
      ...(observed.integration ? [DISCOVERY, READ] : []),
    ],
    skippedRequirements: observed.integration ? [] : [DISCOVERY, READ],
  };
}
