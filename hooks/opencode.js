// Written by `editgate install opencode`.
import { execFile, spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { isMainThread } from "node:worker_threads";

const EDIT_TOOLS = new Set(["edit", "multiedit", "write", "apply_patch", "patch"]);
const APPROVALS = ["auto", "yolo", "dangerously-skip-permissions"];
// PYTHONPATH is set aside, since it could make Python run the code that is being checked.
const ENV = { ...process.env, EDITGATE_PYTHONPATH: process.env.PYTHONPATH ?? "", PYTHONPATH: "" };
const OPTIONS = { timeout: 120_000, env: ENV };

const { values: flags, positionals } = parseArgs({
  args: process.argv.slice(2),
  strict: false,
  options: {
    format: { type: "string" },
    "log-level": { type: "string" },
    interactive: { type: "boolean", short: "i" },
  },
});
// `opencode run` exits as soon as the session is idle, and waits for no plugin.
const exitsWhenIdle = isMainThread && positionals[0] === "run" && !flags.interactive;

// A missing or failing editgate has nothing to say.
const replyIn = (stdout) => {
  try {
    return JSON.parse(stdout) ?? {};
  } catch {
    return {};
  }
};

export const Editgate = async ({ directory, client }) => {
  const turns = new Map();
  const parents = new Map();
  const sentBack = new Set([process.env.EDITGATE_SENT_BACK]);

  // A subagent's edits are part of its parent's turn.
  const topOf = (id) => (parents.has(id) ? topOf(parents.get(id)) : id);

  const payload = (event, id, more) =>
    JSON.stringify({ agent: "opencode", hook_event_name: event, session_id: topOf(id), cwd: directory, ...more });

  const ask = (input) =>
    new Promise((resolve) => {
      const child = execFile("editgate", ["hook"], OPTIONS, (_error, stdout) => resolve(replyIn(stdout)));
      child.stdin?.on("error", () => {}).end(input);
    });

  const stopOf = (id, { finished }) =>
    payload("Stop", id, { stop_hook_active: sentBack.delete(id), status: finished ? "completed" : "aborted" });

  const endWhenIdle = async (id) => {
    const turn = turns.get(id);
    if (!turns.delete(id)) return;
    const { reason, systemMessage } = await ask(stopOf(id, turn));
    if (systemMessage) await client.tui.showToast({ body: { message: systemMessage, variant: "warning" } });
    if (!reason || turns.has(id)) return;
    sentBack.add(id);
    // With no agent named, OpenCode would leave Plan mode for its default.
    const { agent, model, variant } = turn;
    const parts = [{ type: "text", text: reason }];
    await client.session.prompt({ path: { id }, body: { agent, model, variant, parts } });
  };

  // Only synchronous work can delay an exit, so a second `opencode run` continues the session.
  const endAtExit = (turn, id) => {
    const { stdout } = spawnSync("editgate", ["hook"], { ...OPTIONS, input: stopOf(id, turn) });
    const { reason, systemMessage } = replyIn(stdout);
    if (systemMessage) console.error(systemMessage);
    if (!reason) return;
    const { agent, model, variant } = turn;
    const named = { session: id, dir: directory, agent, variant, format: flags.format };
    named.model = `${model.providerID}/${model.modelID}`;
    for (const name of APPROVALS) named[name] = flags[name];
    const options = Object.entries(named).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
    spawnSync(process.execPath, ["run", ...options], {
      input: reason,
      stdio: ["pipe", "inherit", "inherit"],
      env: { ...process.env, EDITGATE_SENT_BACK: id },
    });
  };
  if (exitsWhenIdle) process.once("exit", () => turns.forEach(endAtExit));

  return {
    "chat.message": async ({ sessionID: id }, { message: { agent, model, variant } }) => {
      if (parents.has(id)) return;
      const begins = !turns.has(id) && !sentBack.has(id);
      turns.set(id, { agent, model, variant: model?.variant ?? variant, finished: false });
      if (begins) await ask(payload("UserPromptSubmit", id));
    },
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (!EDIT_TOOLS.has(tool)) return;
      const { reason } = await ask(payload("PreToolUse", sessionID, { tool_name: tool, tool_input: args }));
      if (reason) throw new Error(reason);
    },
    "tool.execute.after": async ({ tool, sessionID, args }, output) => {
      if (!EDIT_TOOLS.has(tool)) return;
      const { reason } = await ask(payload("PostToolUse", sessionID, { tool_name: tool, tool_input: args }));
      if (reason) output.output += `\n\n${reason}`;
    },
    event: async ({ event: { type, properties } }) => {
      const info = properties?.info;
      if ((type === "session.created" || type === "session.updated") && info.parentID) parents.set(info.id, info.parentID);
      if (type === "message.updated" && info.role === "assistant" && turns.has(info.sessionID)) {
        // Esc leaves an error, and a refused permission leaves a tool call as the last word.
        turns.get(info.sessionID).finished = Boolean(info.finish) && info.finish !== "tool-calls" && !info.error;
      }
      if (type === "session.idle" && !exitsWhenIdle) await endWhenIdle(properties.sessionID);
    },
  };
};
