//! The least that an editor does.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::Workspace;

/// Only so that a hang fails.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub workspace: Workspace,
    pub server: Child,
    messages: Receiver<Value>,
    last_id: u32,
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let headers: String = output
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let mut body = Vec::new();
    output
        .take(headers.strip_prefix("Content-Length: ")?.parse().ok()?)
        .read_to_end(&mut body)
        .ok()?;
    serde_json::from_slice(&body).ok()
}

impl Client {
    /// Opens the first of the files.
    pub fn start(files: &[(&str, &str)], capabilities: Value) -> Client {
        let workspace = Workspace::with(files);
        let mut server = workspace
            .command(&["lsp"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output))
                .try_for_each(|message| sender.send(message).ok())
        });
        let mut client = Client {
            workspace,
            server,
            messages,
            last_id: 0,
        };
        client.request(
            "initialize",
            json!({"rootUri": client.uri(""), "capabilities": capabilities}),
        );
        client.notify("initialized", json!({}));
        client.open(files[0].0, files[0].1);
        client
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.workspace.path(name))
            .unwrap()
            .into()
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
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
                self.send(json!({"id": message["id"], "result": null}));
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

    /// Asks about `a.hlsl`, with the place as a position and as a range.
    pub fn ask(&mut self, method: &str, (line, character): (u32, u32), mut more: Value) -> Value {
        let position = json!({"line": line, "character": character});
        more["textDocument"] = json!({"uri": self.uri("a.hlsl")});
        more["range"] = json!({"start": position, "end": {"line": line + 1, "character": 0}});
        (more["positions"], more["position"]) = (json!([position]), position);
        self.request(&format!("textDocument/{method}"), more)
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "hlsl", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, name: &str, version: u32, change: Value) {
        let document = json!({"uri": self.uri(name), "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [change]}),
        );
    }

    /// Waits until `a.hlsl` has this many diagnostics.
    pub fn diagnostics(&mut self, count: usize) -> Value {
        let uri = self.uri("a.hlsl");
        let has_count = |found: &Value| found.as_array().is_some_and(|found| found.len() == count);
        let message = self.wait(|message| {
            message["params"]["uri"] == uri && has_count(&message["params"]["diagnostics"])
        });
        message["params"]["diagnostics"].clone()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}
