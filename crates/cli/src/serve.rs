//! MCP on stdio. While this runs, stdout carries the protocol and nothing else.

use rmcp::ServiceExt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;
use swagger_docs_core::error::Result;
use swagger_docs_core::service::call::Service;
use swagger_docs_core::service::mcp::McpServer;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::Notify;

/// After stdin closes, calls under way have this long to answer, as when requests are piped in.
const GRACE: Duration = Duration::from_secs(1);

/// Returns when the client has gone. A signal needs no handler: there is nothing to save.
pub async fn serve(service: Result<Service>) -> Result<()> {
    let (input, output) = stdio();
    let input_ended = Arc::new(Notify::new());
    let output_broke = Arc::new(Notify::new());
    let transport = (
        Watched { stream: input, ended: input_ended.clone() },
        Watched { stream: output, ended: output_broke.clone() },
    );
    let session = async {
        // A client that hangs up before or after its handshake is no failure of ours.
        if let Ok(running) = McpServer::new(service, || mimalloc::collect(true)).on_stdio().serve(transport).await {
            let _ = running.waiting().await;
        }
    };
    tokio::select! {
        () = session => {}
        () = output_broke.notified() => {}
        () = async { input_ended.notified().await; tokio::time::sleep(GRACE).await } => {}
    }
    Ok(())
}

type Input = Box<dyn AsyncRead + Send + Unpin>;
type Output = Box<dyn AsyncWrite + Send + Unpin>;

/// Tokio's own stdio hands every read and write to another thread, so sockets and pipes are polled directly.
fn stdio() -> (Input, Output) {
    #[cfg(unix)]
    if let (Some(input), Some(output)) = (socket(std::io::stdin()), socket(std::io::stdout())) {
        return (Box::new(input), Box::new(output));
    }
    let (input, output) = rmcp::transport::io::stdio_pipes();
    (Box::new(input), Box::new(output))
}

/// Node gives a child process Unix sockets for its stdio.
#[cfg(unix)]
fn socket(stream: impl std::os::fd::AsFd) -> Option<tokio::net::UnixStream> {
    let socket = std::os::unix::net::UnixStream::from(stream.as_fd().try_clone_to_owned().ok()?);
    socket.local_addr().and_then(|_| socket.set_nonblocking(true)).ok()?;
    tokio::net::UnixStream::from_std(socket).ok()
}

/// Reports the end of a stream, which rmcp takes five seconds to act on for stdin and ignores for stdout.
#[derive(Debug)]
struct Watched<S> {
    stream: S,
    ended: Arc<Notify>,
}

impl<S> Watched<S> {
    fn report<T>(&self, poll: Poll<std::io::Result<T>>) -> Poll<std::io::Result<T>> {
        if let Poll::Ready(Err(_)) = poll {
            self.ended.notify_one();
        }
        poll
    }
}

impl AsyncRead for Watched<Input> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<std::io::Result<()>> {
        let room = buffer.remaining();
        let poll = Pin::new(&mut self.stream).poll_read(context, buffer);
        if poll.is_ready() && room > 0 && buffer.remaining() == room {
            self.ended.notify_one();
        }
        poll
    }
}

impl AsyncWrite for Watched<Output> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<std::io::Result<usize>> {
        let poll = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.report(poll)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<std::io::Result<()>> {
        let poll = Pin::new(&mut self.stream).poll_flush(context);
        self.report(poll)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
