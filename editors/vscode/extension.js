const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("gptad-lint");
  const server = { command: settings.get("path"), args: ["--lsp", ...settings.get("args")] };
  // The server knows which files it reads, and passes over the rest.
  const documentSelector = [{ scheme: "file" }, { notebook: { scheme: "file", pattern: "**/*.ipynb" }, language: "*" }];
  client = new LanguageClient("gptad-lint", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
