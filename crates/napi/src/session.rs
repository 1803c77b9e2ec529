//! The core's MCP server over a pair of channels, whose other ends JavaScript joins to a transport of the SDK.

use crate::client::NativeClient;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use napi::Status;
use napi::bindgen_prelude::spawn;
use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi_derive::napi;
use rmcp::ServiceExt;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use swagger_docs_core::service::mcp::McpServer;
use tokio::sync::oneshot;

/// Weak: `npm/mcp-server.js` keeps Node alive only while a request waits for its reply.
type Send = ThreadsafeFunction<String, (), String, Status, false, true>;

#[napi]
pub struct NativeSession {
    incoming: UnboundedSender<ClientJsonRpcMessage>,
    /// Dropping it ends the session and its calls.
    open: Option<oneshot::Sender<()>>,
}

#[napi]
impl NativeSession {
    #[napi(constructor, catch_unwind)]
    pub fn new(client: &NativeClient, send: Send) -> Self {
        let (incoming, requests) = unbounded();
        let (replies, outgoing) = unbounded::<ServerJsonRpcMessage>();
        let (open, closed) = oneshot::channel();
        let server = McpServer::new(Ok(client.service.clone()), || mimalloc::collect(true));
        spawn(outgoing.for_each(move |message| {
            send.call(serde_json::to_string(&message).unwrap_or_default(), ThreadsafeFunctionCallMode::NonBlocking);
            std::future::ready(())
        }));
        spawn(async move {
            if let Ok(_running) = server.serve((replies, requests)).await {
                let _ = closed.await;
            }
        });
        Self { incoming, open: Some(open) }
    }

    /// Whether the message was understood. One that is not is dropped, as on stdio.
    #[napi(catch_unwind)]
    pub fn receive(&self, message: String) -> bool {
        serde_json::from_str(&message).is_ok_and(|message| self.incoming.unbounded_send(message).is_ok())
    }

    #[napi]
    pub fn close(&mut self) {
        self.incoming.close_channel();
        self.open = None;
    }
}
