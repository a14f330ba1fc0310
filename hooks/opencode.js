// Written by `editgate install opencode`.
import { execFile } from "node:child_process";

const EDIT_TOOLS = new Set(["edit", "multiedit", "write", "apply_patch", "patch"]);

export const Editgate = async ({ directory, client }) => {
  const sentBack = new Set();

  // Resolves to editgate's objection, if it has one. A missing or failing editgate has none.
  const ask = (event, sessionID, more) =>
    new Promise((resolve) => {
      const child = execFile("editgate", ["hook"], { timeout: 120_000 }, (_error, stdout) => {
        try {
          resolve(JSON.parse(stdout).reason);
        } catch {
          resolve(undefined);
        }
      });
      const payload = { agent: "opencode", hook_event_name: event, session_id: sessionID, cwd: directory };
      child.stdin?.on("error", () => {}).end(JSON.stringify({ ...payload, ...more }));
    });

  return {
    "chat.message": async ({ sessionID }) => {
      if (!sentBack.has(sessionID)) await ask("UserPromptSubmit", sessionID);
    },
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (!EDIT_TOOLS.has(tool)) return;
      const reason = await ask("PreToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (reason) throw new Error(reason);
    },
    "tool.execute.after": async ({ tool, sessionID, args }, output) => {
      if (!EDIT_TOOLS.has(tool)) return;
      const reason = await ask("PostToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (reason) output.output += `\n\n${reason}`;
    },
    event: async ({ event }) => {
      if (event.type !== "session.idle") return;
      const id = event.properties.sessionID;
      if (sentBack.delete(id)) return;
      const reason = await ask("Stop", id);
      if (!reason) return;
      sentBack.add(id);
      await client.session.prompt({ path: { id }, body: { parts: [{ type: "text", text: reason }] } });
    },
  };
};
