//! The tools as an MCP server, for any transport.

use super::catalog::{INSTRUCTIONS, Tool};
use super::envelope::{failure, shown};
use super::{Caller, JsonObject, Service, size};
use crate::error::{Error, Result};
use crate::settings::Language;
use crate::text::{unlinked, wire_name};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations, object,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use std::sync::Arc;

/// With this many calls under way, memory matters more than the speed of the next one.
const CROWD: usize = 4;

pub struct McpServer {
    /// A bad setting fails each call with its cause. Failing at start would show the user only "disconnected".
    setup: Result<(Service, usize)>,
    /// Each call under way holds a copy, which counts them.
    release_memory: Arc<fn()>,
}

impl McpServer {
    /// `release_memory` has the allocator give back the pages that it keeps for reuse.
    pub fn new(service: Result<Service>, release_memory: fn()) -> Self {
        let setup = service.and_then(|service| Ok((service, size::cap_from_environment()?)));
        Self { setup, release_memory: Arc::new(release_memory) }
    }

    async fn run(&self, tool: Tool, arguments: &JsonObject) -> CallToolResult {
        let (outcome, cap) = match &self.setup {
            Ok((service, cap)) => (service.call(tool, arguments, Caller::Mcp { cap: *cap }).await, *cap),
            Err(error) => {
                let requested_url = arguments.get("docsUrl").and_then(|url| url.as_str()).map(shown);
                (Err(Error { requested_url, ..error.clone() }), size::DEFAULT_CAP)
            }
        };
        let (mut envelope, text) = match &outcome {
            Ok(answer) => (serde_json::to_value(&answer.envelope).unwrap_or_default(), answer.text()),
            Err(error) => {
                let next = error.next_action().map(|action| format!("\nNext action: {}", wire_name(&action)));
                (failure(error, Language::detect()), unlinked(&error.to_string()) + &next.unwrap_or_default())
            }
        };
        size::force_within(&mut envelope, cap);
        let content = vec![ContentBlock::text(size::clip_bytes(text, cap))];
        let mut result =
            if outcome.is_ok() { CallToolResult::success(content) } else { CallToolResult::error(content) };
        result.structured_content = Some(envelope);
        result
    }
}

impl ServerHandler for McpServer {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(crate::NAME, crate::VERSION))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        let describe = |tool: Tool| {
            rmcp::model::Tool::new(tool.name(), tool.description(), object(tool.input_schema()))
                .with_raw_output_schema(Arc::new(object(tool.output_schema())))
                .with_annotations(
                    ToolAnnotations::new().read_only(true).destructive(false).idempotent(true).open_world(true),
                )
        };
        Ok(ListToolsResult::with_all_items(Tool::ALL.map(describe).into()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let tool =
            Tool::named(&request.name).ok_or_else(|| ErrorData::invalid_params("There is no such tool.", None))?;
        let arguments = request.arguments.unwrap_or_default();
        let release_memory = self.release_memory.clone();
        // Dropping the call drops its connection.
        let result = context.ct.run_until_cancelled(self.run(tool, &arguments)).await;
        if Arc::strong_count(&release_memory) > CROWD {
            release_memory();
        }
        result.map(Into::into).ok_or_else(|| ErrorData::internal_error("The call was cancelled.", None))
    }
}
