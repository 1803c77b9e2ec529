//! `generate`, for the terminal and for JavaScript. It is no tool, since it writes files.

use super::call::{Call, Caller, Request, Service};
use super::reply::Format;
use crate::client::Folder;
use crate::client::{self, GenerateReport, Options};
use crate::error::Result;
use crate::warning::Kind;

pub async fn generate(service: &Service, mut options: Options, caller: Caller) -> Result<GenerateReport> {
    options.validate()?;
    let folder = Folder::open(&options.out, options.reset)?;
    let remembered_group = folder.remembered_group().filter(|_| !options.reset);
    options.settings.group = options.settings.group.or(remembered_group.clone());
    let request =
        Request { docs_url: options.docs_url.clone(), group: options.settings.group.clone(), format: Format::Json };
    let work = async |call: Call| {
        let (site, context) = call.site().await?;
        // A link may be what chose the group, and the next run may have only the page's address.
        if site.groups.len() > 1 {
            options.settings.group = options.settings.group.or(site.linked_group());
        }

        let loaded = call.open(site, context).await?;
        let mut warnings = loaded.warnings();
        // A saved document has no groups.
        warnings.retain(|warning| warning.kind != Kind::UnusedGroup || remembered_group.is_none());
        call.off_thread(move || client::generate(&loaded.document()?, &loaded.origin, &folder, &options, warnings))
            .await
    };
    service.run(request, caller, work).await
}
