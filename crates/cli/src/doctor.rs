//! `doctor`: checks the installation, or that a docs URL can be read.

use crate::arguments::CommonFlags;
use crate::output;
use crate::setup;
use rmcp::model::object;
use serde_json::{Value, json};
use swagger_docs_core::NAME;
use swagger_docs_core::VERSION;
use swagger_docs_core::error::{Error, Result};
use swagger_docs_core::service::call::{Caller, Request, Service};
use swagger_docs_core::service::reply::Format;
use swagger_docs_core::service::tools::inspect;
use swagger_docs_core::settings::{self, Language};
use swagger_docs_core::source::address::Address;
use swagger_docs_core::text::one_line;

/// Set by the npm launcher, which has refused an old Node already.
const NODE_VERSION: &str = "SWAGGER_DOCS_NODE_VERSION";

pub async fn doctor(service: Service, url: Option<String>, options: CommonFlags) -> Result<()> {
    let language = Language::detect();
    let node = settings::read(NODE_VERSION);
    let mut report = json!({"status": "ok", "packageVersion": VERSION});
    let mut text =
        format!("{NAME} {VERSION}{}\n", node.as_ref().map(|node| format!(", Node {node}")).unwrap_or_default());
    if let Some(node) = node {
        report["nodeVersion"] = format!("v{node}").into();
        report["runtime"]["nodeSupported"] = true.into();
    }
    report["runtime"]["dataSourcePersistenceEnabled"] = false.into();
    report["runtime"]["crossCallCacheEnabled"] = false.into();

    let (key, (value, lines)) = match url {
        Some(url) => ("document", document(&service, &url, options.group, language).await?),
        None if options.group.is_some() => return Err(Error::argument("--group needs a docs URL.")),
        None => ("clients", setup::survey(language)),
    };
    report[key] = value;
    text += &lines;
    text += language.pick("All is well. Nothing is stored or cached.\n", "检查通过。不保存数据源，不使用缓存。\n");
    if options.json {
        output::print_json(&report)
    } else {
        output::print(&text)
    }
    Ok(())
}

async fn document(service: &Service, url: &str, group: Option<String>, language: Language) -> Result<(Value, String)> {
    let request = Request { docs_url: url.into(), group, format: Format::Json };
    if request.group.is_none() && Address::parse(url).is_ok_and(|address| !address.route.is_empty()) {
        let answer = service.run(request, Caller::Terminal, |call| inspect::answer(call, Default::default())).await?;
        let mut report = object(json!({"mode": "inspection"}));
        report.extend(object(json!(answer.envelope)));
        return Ok((
            report.into(),
            format!("{}\n{}", language.pick("The link was inspected:", "链接检查结果："), answer.text()),
        ));
    }
    let loaded = service.run(request, Caller::Terminal, async |call| call.load().await).await?;
    let document = loaded.document()?;
    let context = loaded.context(&document);
    let source = context.source;
    let notice = source.notice(language);
    let count = document.operations().count();
    let fingerprint = source.document.as_ref().map_or("", |document| &document.document_fingerprint);
    let mut text = language.pick(
        format!("{notice}\nOperations: {count}\nFingerprint: {fingerprint}\n"),
        format!("{notice}\n接口数量：{count}\n文档指纹：{fingerprint}\n"),
    );
    let warnings = [context.warnings, document.warnings()].concat();
    text.extend(
        warnings
            .iter()
            .map(|warning| format!("{}{}\n", language.pick("Warning: ", "警告："), one_line(&warning.to_string()))),
    );
    Ok((
        json!({"mode": "document", "source": source, "sourceNotice": notice, "operationCount": count, "warnings": warnings}),
        text,
    ))
}
