//! The least that an editor does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::{Workspace, items};

/// Only so that a hang fails.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub workspace: Workspace,
    pub server: Child,
    pub server_capabilities: Value,
    /// What it answers `workspace/configuration` with.
    pub settings: Value,
    messages: Receiver<Value>,
    last_id: u32,
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let headers: String = output
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let length = headers.strip_prefix("Content-Length: ")?.parse().ok()?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// Reads on another thread, so that waiting can time out.
fn messages_from(output: ChildStdout) -> Receiver<Value> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut output = BufReader::new(output);
        while let Some(message) = read_message(&mut output) {
            if sender.send(message).is_err() {
                break;
            }
        }
    });
    receiver
}

impl Client {
    /// Opens the first of the files.
    pub fn start(files: &[(&str, &str)], capabilities: Value) -> Client {
        let mut client = Client::launch(
            Workspace::with(files),
            json!({"capabilities": capabilities}),
        );
        let (name, text) = files[0];
        client.open(name, text);
        client
    }

    /// A client that pulls diagnostics, and counts columns in characters as `check` does.
    pub fn pulling(workspace: Workspace) -> Client {
        let capabilities = json!({
            "general": {"positionEncodings": ["utf-32"]},
            "textDocument": {"diagnostic": {}, "hover": {"contentFormat": ["markdown"]}},
        });
        let mut client = Client::launch(workspace, json!({"capabilities": capabilities}));
        client.wait_for_index();
        client
    }

    /// `parameters` are those of `initialize`, less the root, and may have `settings`.
    pub fn launch(workspace: Workspace, mut parameters: Value) -> Client {
        let mut server = workspace
            .command(&["lsp"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let messages = messages_from(server.stdout.take().unwrap());
        let mut client = Client {
            workspace,
            server,
            server_capabilities: Value::Null,
            settings: parameters["settings"].take(),
            messages,
            last_id: 0,
        };
        parameters["rootUri"] = json!(client.uri(""));
        client.server_capabilities =
            client.request("initialize", parameters)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.workspace.path(name))
            .unwrap()
            .into()
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        self.send_text(&message.to_string());
    }

    pub fn send_text(&mut self, body: &str) {
        write!(
            self.server.stdin.as_mut().unwrap(),
            "Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(json!({"method": method, "params": parameters}));
    }

    pub fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).unwrap();
            if message.get("method").is_some() && message.get("id").is_some() {
                let result = (message["method"] == "workspace/configuration")
                    .then(|| json!([self.settings]));
                self.send(json!({"id": message["id"], "result": result}));
            } else if is_wanted(&message) {
                return message;
            }
        }
    }

    /// The result, or else the error.
    pub fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send(json!({"id": id, "method": method, "params": parameters}));
        let reply = self.wait(|message| message["id"] == id);
        reply.get("result").unwrap_or(&reply["error"]).clone()
    }

    /// Sends a request whose parameters are a document and those in `more`.
    pub fn request_about(&mut self, name: &str, method: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({"uri": self.uri(name)});
        self.request(method, more)
    }

    /// Until then, an include that is not beside its shader is left open.
    pub fn wait_for_index(&mut self) {
        self.request("workspace/symbol", json!({"query": ""}));
    }

    pub fn pull_diagnostics(&mut self, name: &str) -> Vec<Value> {
        let report = self.request_about(name, "textDocument/diagnostic", json!({}));
        items(&report["items"]).to_vec()
    }

    /// Asks about `a.hlsl`, with the place as a position and as a range.
    pub fn ask(&mut self, method: &str, (line, character): (u32, u32), mut more: Value) -> Value {
        let position = json!({"line": line, "character": character});
        more["range"] = json!({"start": position, "end": {"line": line + 1, "character": 0}});
        more["positions"] = json!([position]);
        more["position"] = position;
        self.request_about("a.hlsl", &format!("textDocument/{method}"), more)
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.open_as(
            name,
            if text.contains("#version") {
                "glsl"
            } else {
                "hlsl"
            },
            text,
        );
    }

    pub fn open_as(&mut self, name: &str, language: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn close(&mut self, name: &str) {
        let document = json!({"uri": self.uri(name)});
        self.notify("textDocument/didClose", json!({"textDocument": document}));
    }

    pub fn change(&mut self, name: &str, version: u32, change: Value) {
        let document = json!({"uri": self.uri(name), "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [change]}),
        );
    }

    /// Asks about the first `word` in a file, as it is on disk. Columns count UTF-16 units.
    pub fn ask_at(&mut self, name: &str, word: &str, method: &str, mut more: Value) -> Value {
        let text = std::fs::read_to_string(self.workspace.path(name)).unwrap();
        let before: Vec<&str> = text[..text.find(word).unwrap()].split('\n').collect();
        more["position"] = json!({"line": before.len() - 1, "character": before[before.len() - 1].encode_utf16().count()});
        self.request_about(name, &format!("textDocument/{method}"), more)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.workspace.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn tell_of_change(&mut self, name: &str) {
        self.notify(
            "workspace/didChangeWatchedFiles",
            json!({"changes": [{"uri": self.uri(name), "type": 2}]}),
        );
    }

    /// Waits until `a.hlsl` has this many diagnostics.
    pub fn diagnostics(&mut self, count: usize) -> Value {
        self.diagnostics_of("a.hlsl", count)
    }

    pub fn diagnostics_of(&mut self, name: &str, count: usize) -> Value {
        let uri = self.uri(name);
        let has_count = |found: &Value| found.as_array().is_some_and(|found| found.len() == count);
        let message = self.wait(|message| {
            message["params"]["uri"] == uri && has_count(&message["params"]["diagnostics"])
        });
        message["params"]["diagnostics"].clone()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if self.server.kill().is_ok() {
            self.server.wait().ok();
        }
    }
}
