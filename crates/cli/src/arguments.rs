//! The command line.

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum, value_parser};
use std::path::PathBuf;
use swagger_docs_core::NAME;
use swagger_docs_core::VERSION;
use swagger_docs_core::error::{Error, Result};
use swagger_docs_core::model::redact::redact;

/// Lets a coding agent read a back end's live Swagger or OpenAPI docs. With no command, it serves MCP on stdio.
#[derive(Debug, Parser)]
#[command(name = NAME, bin_name = NAME, disable_version_flag = true)]
struct CommandLine {
    /// Print the version
    #[arg(short, long, action = ArgAction::SetTrue)]
    version: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Serve MCP on stdio
    Serve,
    /// Add this server to a client's config; `setup list` shows the clients
    Setup(SetupFlags),
    /// Point a client's entry at this version, keeping its other settings
    Upgrade(SetupFlags),
    /// Take this server out of a client's config
    Remove(SetupFlags),
    /// Check the installation, or that a docs URL can be read
    Doctor {
        url: Option<String>,
        /// Print each request that is made to find the document, and what came of it
        #[arg(long, requires = "url")]
        trace: bool,
        #[command(flatten)]
        options: CommonFlags,
    },
    /// Write a typed client. The folder remembers every option but the URL
    Generate(Generate),
    /// Say what changed between two versions of an API, and whether it breaks a client
    Diff(Diff),
    /// Say why a request or a response is wrong, and which calls no longer exist. Nothing is sent
    Check(Check),
    #[command(flatten)]
    Browse(Browse),
}

#[derive(Debug, Subcommand)]
pub enum Browse {
    /// Say what an API is, where it is served, how to log in and which envelope its responses use
    Overview {
        /// A docs URL or a file
        url: String,
        #[command(flatten)]
        options: CommonFlags,
        #[command(flatten)]
        paging: PageFlags,
    },
    /// List every operation, under its category
    Outline {
        /// A docs URL or a file
        url: String,
        #[command(flatten)]
        options: CommonFlags,
        #[command(flatten)]
        paging: PageFlags,
    },
    /// List an API's categories, or the operations of one
    List {
        /// A docs URL or a file
        url: String,
        category: Option<String>,
        #[command(flatten)]
        options: CommonFlags,
        #[command(flatten)]
        paging: PageFlags,
    },
    /// Show all the operations of a category as TypeScript
    Types {
        /// A docs URL or a file
        url: String,
        category: String,
        #[command(flatten)]
        options: CommonFlags,
        #[command(flatten)]
        paging: PageFlags,
    },
    /// Find operations from a few keywords, a field name or a request URL
    Search {
        /// A docs URL or a file
        url: String,
        #[arg(required = true)]
        words: Vec<String>,
        #[command(flatten)]
        options: CommonFlags,
        #[command(flatten)]
        paging: PageFlags,
    },
    /// Show an operation's request and responses as TypeScript
    Show {
        /// A docs URL or a file. A deep link needs no method or path
        url: String,
        /// [METHOD] PATH, once or more. PATH is the documented one, a request URL or an operationId
        #[arg(value_name = "OPERATION")]
        words: Vec<String>,
        /// Only this half
        #[arg(long)]
        part: Option<Part>,
        #[command(flatten)]
        options: CommonFlags,
    },
    /// Show a model as TypeScript, and the operations that use it
    Model {
        /// A docs URL or a file
        url: String,
        name: String,
        #[command(flatten)]
        options: CommonFlags,
    },
}

#[derive(Debug, Args)]
pub struct Generate {
    /// A docs URL or a file
    pub url: String,
    /// The folder to write to
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// Add this category. May be repeated
    #[arg(long = "category", value_name = "NAME")]
    pub categories: Vec<String>,
    /// Add the operations under this path. May be repeated
    #[arg(long = "path", value_name = "PREFIX")]
    pub paths: Vec<String>,
    /// Take this category, or the operations under this path, out of the folder. May be repeated
    #[arg(long, value_name = "NAME_OR_PREFIX")]
    pub drop: Vec<String>,
    /// Send requests with the project's own function, such as '@/utils/request' or '@/utils/http#defHttp'
    #[arg(long, value_name = "MODULE[#EXPORT]")]
    pub request: Option<String>,
    /// How that function is called
    #[arg(long, value_name = "SHAPE")]
    pub call: Option<Shape>,
    /// That function resolves to this field of the body
    #[arg(long, value_name = "FIELD")]
    pub unwrap: Option<String>,
    /// The base URL holds this prefix already, so leave it out of URLs and of new names
    #[arg(long, value_name = "PREFIX")]
    pub base: Option<String>,
    /// Write JavaScript, with declarations beside it
    #[arg(long)]
    pub js: bool,
    /// The type of a 64-bit integer. By default it is number | string
    #[arg(long, value_name = "TYPE")]
    pub int64: Option<Int64Type>,
    /// Type every field of a response as present
    #[arg(long)]
    pub required_responses: bool,
    /// First forget the folder's options and function names
    #[arg(long)]
    pub reset: bool,
    /// Write nothing, and exit with 1 if the code would change
    #[arg(long)]
    pub check: bool,
    /// Replace files that are in the way, or have been edited
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub options: CommonFlags,
}

#[derive(Debug, Args)]
pub struct Diff {
    /// The baseline: a docs URL or a file
    pub old: String,
    /// A docs URL or a file
    pub new: String,
    /// Only this category
    #[arg(long, value_name = "NAME")]
    pub category: Option<String>,
    /// Only the operations under this path, or the one that "METHOD path" names. May be repeated
    #[arg(long = "path", value_name = "PREFIX")]
    pub paths: Vec<String>,
    /// Only the operations that the source code in this folder calls. May be repeated
    #[arg(long, value_name = "FOLDER")]
    pub used_in: Vec<String>,
    /// The prefix that the base URL adds to those calls. By default it is inferred
    #[arg(long, value_name = "PREFIX", requires = "used_in")]
    pub base: Option<String>,
    /// Exit with 1 if there is a change of this level or a worse one, or a part that cannot be compared
    #[arg(long, value_name = "LEVEL")]
    pub fail_on: Option<FailOn>,
    #[command(flatten)]
    pub options: CommonFlags,
    #[command(flatten)]
    pub paging: PageFlags,
}

#[derive(Debug, Args)]
pub struct Check {
    /// A docs URL or a file
    pub url: String,
    /// METHOD URL, a copied cURL or fetch, a file of those, a .har file, or a folder of source code. With none, stdin is read
    #[arg(value_name = "CALL")]
    pub calls: Vec<String>,
    /// The prefix that the base URL adds to the calls, or that a proxy drops. By default it is inferred; / means none
    #[arg(long, value_name = "PREFIX")]
    pub base: Option<String>,
    /// Leave out the calls under this path. May be repeated
    #[arg(long, value_name = "PREFIX")]
    pub ignore: Vec<String>,
    /// The request's body as JSON, in a file or - for stdin
    #[arg(long, value_name = "FILE")]
    pub body: Option<String>,
    /// The response's body, likewise
    #[arg(long, value_name = "FILE")]
    pub response: Option<String>,
    /// The response's status
    #[arg(long, value_name = "CODE", value_parser = value_parser!(u16).range(100..600))]
    pub status: Option<u16>,
    #[command(flatten)]
    pub options: CommonFlags,
    #[command(flatten)]
    pub paging: PageFlags,
}

#[derive(Debug, Args)]
pub struct SetupFlags {
    pub client: String,
    /// Register this very binary by its path, instead of the npm package
    #[arg(long)]
    pub local: bool,
    /// Edit the user file of a client whose entry would only be printed, or that is not on PATH
    #[arg(long)]
    pub write: bool,
}

#[derive(Debug, Args)]
pub struct CommonFlags {
    /// The group to read, where the docs have several; '*' lists or searches them all
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct PageFlags {
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub page: Option<u32>,
    /// From 1 to 100
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    pub page_size: Option<u8>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Part {
    Request,
    Response,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Shape {
    /// request({url, method, data}), as in axios and RuoYi. The default
    Config,
    /// http.post({url, data}), as in yudao, JeecgBoot and vben 2
    VerbConfig,
    /// http.post(url, data, config), as in an axios instance's methods and vben 5
    VerbUrl,
    /// request(url, {method, data}), as in umi
    UrlOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Int64Type {
    Number,
    String,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FailOn {
    Breaking,
    Risky,
}

/// Exits after printing the help or the version, before anything else is started.
pub fn parse() -> Result<Command> {
    refuse_converted_paths()?;
    match CommandLine::try_parse() {
        Ok(CommandLine { version: true, .. }) => {
            crate::output::print(&format!("{VERSION}\n"));
            std::process::exit(0)
        }
        Ok(line) => Ok(line.command.unwrap_or(Command::Serve)),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            let cause =
                text.split("\n\nUsage").next().unwrap_or_default().split("\n\nFor more").next().unwrap_or_default();
            let words: Vec<_> = cause.trim_start_matches("error: ").split_whitespace().map(redact).collect();
            Err(Error::argument(format!("{}. See {NAME} --help.", words.join(" "))))
        }
    }
}

/// Git Bash turns `/system/user` into `C:/Program Files/Git/system/user`, which as a `--base` would go unnoticed.
fn refuse_converted_paths() -> Result<()> {
    for argument in std::env::args_os().filter(|argument| !std::path::Path::new(argument).exists()) {
        let argument = argument.to_string_lossy();
        let typed = argument.split_once(":/Program Files/Git/").or(argument.split_once("/Programs/Git/"));
        if let Some((_, typed)) = typed {
            let typed = redact(typed);
            return Err(Error::argument(format!(
                "Git Bash has turned /{typed} into a Windows path. Put MSYS_NO_PATHCONV=1 before the command."
            )));
        }
    }
    Ok(())
}
