//! `generate`, for the terminal and for JavaScript. It is no tool, since it writes files.

use super::call::{Call, Caller, Request, Service};
use super::reply::Format;
use crate::client::{self, GenerateReport, Options};
use crate::error::Result;

pub async fn generate(service: &Service, options: Options, caller: Caller) -> Result<GenerateReport> {
    options.validate()?;
    let request = Request { docs_url: options.docs_url.clone(), group: options.group.clone(), format: Format::Json };
    let work = async |call: Call| {
        let loaded = call.load().await?;
        call.off_thread(move || client::generate(&loaded.spec, &loaded.origin, &options, loaded.warnings())).await
    };
    service.run(request, caller, work).await
}
