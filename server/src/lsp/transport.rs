//! Messages on the standard streams. With tower-lsp's own transport, one that cannot be read ends the session.

use std::io::{self, BufRead, Read, Write};

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::JoinSet;
use tower_lsp::ClientSocket;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use super::service::Mended;
use crate::source::Limit;

/// Its handler gives its result as JSON text, since a tree of values takes twenty times the room.
pub(super) const PREWRITTEN: &str = "textDocument/documentSymbol";
/// tower-lsp keeps the other name for a handler with typed results.
pub(super) const PREWRITTEN_INSIDE: &str = "shaderlens/outlineAsText";

pub(crate) enum Message {
    Request(Request),
    Response(Response),
    /// What to answer.
    Unreadable(Response),
}

/// Until the input ends.
pub(super) async fn serve(mut service: Mended, socket: ClientSocket) {
    let (sender, mut messages) = unbounded_channel::<Message>();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = read(&mut input)
            && sender.send(message).is_ok()
        {}
    });
    let (own_requests, mut replies) = socket.split();
    tokio::spawn(own_requests.for_each(|request| async move { write(&request) }));
    let mut in_hand: JoinSet<()> = JoinSet::new();
    while let Some(message) = messages.recv().await {
        match message {
            Message::Request(request) => {
                let is_prewritten = request.method() == PREWRITTEN;
                let reply = service.call(request);
                in_hand.spawn(async move {
                    if let Ok(Some(response)) = reply.await {
                        answer(&response, is_prewritten);
                    }
                });
            }
            Message::Response(response) => drop(replies.send(response).await),
            Message::Unreadable(response) => write(&response),
        }
        while in_hand.try_join_next().is_some() {}
    }
    while in_hand.join_next().await.is_some() {}
}

fn answer(response: &Response, is_prewritten: bool) {
    match (response.result(), serde_json::to_string(response.id())) {
        (Some(Value::String(json)), Ok(id)) if is_prewritten => {
            write_parts(&[r#"{"jsonrpc":"2.0","id":"#, &id, r#","result":"#, json, "}"])
        }
        _ => write(response),
    }
}

fn write(message: &impl serde::Serialize) {
    if let Ok(json) = serde_json::to_string(message) {
        write_parts(&[&json]);
    }
}

fn write_parts(parts: &[&str]) {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let frame = format!("Content-Length: {length}\r\n\r\n") + &parts.concat();
    let mut output = io::stdout().lock();
    // The client has gone, and the input ends too.
    output
        .write_all(frame.as_bytes())
        .and_then(|()| output.flush())
        .ok();
}

/// `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Message> {
    let length = read_headers(input)?;
    let mut body = input.take(length);
    if length > Limit::MessageBytes.most() as u64 {
        io::copy(&mut body, &mut io::sink()).ok()?;
        return Some(unreadable(
            Id::Null,
            Error::invalid_params(Limit::MessageBytes.to_string()),
        ));
    }
    let mut bytes: Vec<u8> = Vec::new();
    body.read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let json = serde_json::from_str(&text)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)));
    Some(json.map_or_else(|_| unreadable(Id::Null, Error::parse_error()), message_of))
}

/// The length of the body. What is no header is passed over.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    const LONGEST_LINE: u64 = 1024;
    let mut length: Option<u64> = None;
    loop {
        let mut line: Vec<u8> = Vec::new();
        input
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_lowercase();
        if let Some((_, number)) = line.split_once("content-length:") {
            length = number.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

fn message_of(json: Value) -> Message {
    let id: Id = json
        .get("id")
        .and_then(|id| serde_json::from_value(id.clone()).ok())
        .unwrap_or(Id::Null);
    let message = match json.get("method") {
        Some(_) => serde_json::from_value(json).map(Message::Request),
        None => serde_json::from_value(json).map(Message::Response),
    };
    message.unwrap_or_else(|_| unreadable(id, Error::invalid_request()))
}

fn unreadable(id: Id, error: Error) -> Message {
    Message::Unreadable(Response::from_error(id, error))
}

/// An editor's text may hold half a pair. Dropping that edit would leave us with another text than the editor's.
fn without_lone_surrogates(json: &str) -> String {
    const ESCAPE: usize = r"\u0000".len();
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok();
    let mut mended = String::new();
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        mended += &rest[..backslash];
        rest = &rest[backslash..];
        let units: Vec<u16> = (0..)
            .map_while(|position| unit(rest.get(position * ESCAPE..)?))
            .collect();
        for unit in String::from_utf16_lossy(&units).encode_utf16() {
            mended += &format!(r"\u{unit:04x}");
        }
        let other_escape = if units.is_empty() {
            rest.ceil_char_boundary(2)
        } else {
            0
        };
        mended += &rest[..other_escape];
        rest = &rest[other_escape + units.len() * ESCAPE..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(body: &str) -> String {
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    }

    #[test]
    fn only_half_a_pair_is_replaced() {
        assert_eq!(
            without_lone_surrogates(r#""\ud83d\ude00\ud83d \\ud83d\ude00\n""#),
            r#""\ud83d\ude00\ufffd \\ud83d\ufffd\n""#
        );
    }

    #[test]
    fn a_damaged_message_does_not_cost_the_next() {
        let good = r#"{"jsonrpc":"2.0","id":1,"method":"a","params":{"text":"\ud800é"}}"#;
        let mut random = fastrand::Rng::with_seed(21);
        for _ in 0..500 {
            let damaged: String = good.chars().filter(|_| random.u8(..10) > 0).collect();
            let input = frame(&damaged) + &frame(good);
            let mut input = input.as_bytes();
            assert!(read(&mut input).is_some());
            let Some(Message::Request(request)) = read(&mut input) else {
                panic!("{damaged}");
            };
            assert_eq!(request.params().unwrap()["text"], "\u{fffd}é");
            crate::fuzzing::messages(damaged.as_bytes());
        }
    }
}
