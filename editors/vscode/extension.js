// Starts `cuvet server` once a CUDA file is open.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("cuvet");
  const server = { command: settings.get("path"), args: ["server", ...settings.get("arguments")] };
  const documentSelector = ["cuda-cpp", "cpp", "c", "python"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("cuvet", "cuvet", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.dispose();
