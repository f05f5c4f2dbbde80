// The client's own selector gives a shader every feature. These give some other file a few of them.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import {
  type DynamicFeature,
  type LanguageClient,
  type TextDocumentFilter,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

function register(
  feature: DynamicFeature<object>,
  filter: TextDocumentFilter,
  options: object,
): vscode.Disposable {
  const id = randomUUID();
  feature.register({ id, registerOptions: { ...options, documentSelector: [filter] } });
  return new vscode.Disposable(() => {
    feature.unregister(id);
  });
}

/** Keeps the server told of the unsaved text of the files that match. */
export function sendText(client: LanguageClient, filter: TextDocumentFilter): vscode.Disposable {
  return vscode.Disposable.from(
    register(client.getFeature("textDocument/didOpen"), filter, {}),
    register(client.getFeature("textDocument/didChange"), filter, {
      syncKind: TextDocumentSyncKind.Incremental,
    }),
    register(client.getFeature("textDocument/didClose"), filter, {}),
  );
}

/**
 * The features whose answers VS Code adds to those of other extensions. For the rest, such as rename, formatting
 * and semantic tokens, it asks one extension only.
 */
export function addAnswers(client: LanguageClient, filter: TextDocumentFilter): vscode.Disposable {
  const offered = client.initializeResult?.capabilities ?? {};
  const features: [DynamicFeature<object>, boolean | object | undefined][] = [
    [client.getFeature("textDocument/inlayHint"), offered.inlayHintProvider],
    [client.getFeature("textDocument/hover"), offered.hoverProvider],
    [client.getFeature("textDocument/codeAction"), offered.codeActionProvider],
    [client.getFeature("textDocument/definition"), offered.definitionProvider],
    [client.getFeature("textDocument/references"), offered.referencesProvider],
    [client.getFeature("textDocument/completion"), offered.completionProvider],
  ];
  return vscode.Disposable.from(
    ...features.flatMap(([feature, options]) =>
      options ? register(feature, filter, options === true ? {} : options) : [],
    ),
  );
}
