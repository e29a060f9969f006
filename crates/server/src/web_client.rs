//! The web client's files: built into the program, or in a folder.

use std::future::{Ready, ready};
use std::io::{self, Cursor, SeekFrom};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::ServeDir;
use tower_http::services::fs::{Backend, File, Metadata, TokioBackend};

/// Each file's path, when it was made in seconds since 1970, and its contents. See `build.rs`.
static BUILT_IN: &[(&str, u64, &[u8])] = include!(concat!(env!("OUT_DIR"), "/web_client.rs"));

/// In bytes. No file of ours comes near it, and the system would refuse a much longer name.
const LONGEST_PATH: usize = 200;

pub enum WebClient {
    BuiltIn,
    Folder(PathBuf),
}

/// A program that was built with none looks where `scripts/build-web` puts it.
impl Default for WebClient {
    fn default() -> Self {
        if BUILT_IN.is_empty() { Self::Folder("dist/web".into()) } else { Self::BuiltIn }
    }
}

impl WebClient {
    pub fn exists(&self) -> bool {
        match self {
            Self::BuiltIn => true,
            Self::Folder(folder) => folder.join("index.html").is_file(),
        }
    }

    /// The text of the game's own page.
    pub async fn page(&self) -> Option<String> {
        match self {
            Self::BuiltIn => {
                let page = BuiltInFile::find("index.html".as_ref()).ok()?.contents.into_inner();
                String::from_utf8(page.into()).ok()
            }
            Self::Folder(folder) => tokio::fs::read_to_string(folder.join("index.html")).await.ok(),
        }
    }

    /// The file at the request's path, in the smallest form that the browser takes.
    pub async fn file(&self, request: Request) -> Response {
        match self {
            _ if request.uri().path().len() > LONGEST_PATH => StatusCode::NOT_FOUND.into_response(),
            Self::BuiltIn => serve(BuiltInFiles, "".as_ref(), request).await,
            Self::Folder(folder) => serve(TokioBackend, folder, request).await,
        }
    }
}

async fn serve(backend: impl Backend, folder: &Path, request: Request) -> Response {
    let files = ServeDir::with_backend(folder, backend).append_index_html_on_directories(false);
    match files.precompressed_br().precompressed_gzip().try_call(request).await {
        Ok(response) => response.map(Body::new),
        Err(_) => StatusCode::NOT_FOUND.into_response(),
    }
}

#[derive(Clone)]
struct BuiltInFiles;

/// Serves as both the open file and its metadata.
#[derive(Clone)]
struct BuiltInFile {
    modified: SystemTime,
    contents: Cursor<&'static [u8]>,
}

impl BuiltInFile {
    fn find(path: &Path) -> io::Result<Self> {
        let path = path.strip_prefix(".").unwrap_or(path);
        let found = BUILT_IN.iter().find(|(name, ..)| Path::new(name) == path);
        let &(_, seconds, contents) = found.ok_or(io::ErrorKind::NotFound)?;
        Ok(Self {
            modified: UNIX_EPOCH + Duration::from_secs(seconds),
            contents: Cursor::new(contents),
        })
    }
}

impl Backend for BuiltInFiles {
    type File = BuiltInFile;
    type Metadata = BuiltInFile;
    type OpenFuture = Ready<io::Result<BuiltInFile>>;
    type MetadataFuture = Ready<io::Result<BuiltInFile>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        ready(BuiltInFile::find(&path))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        self.open(path)
    }
}

impl Metadata for BuiltInFile {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        Ok(self.modified)
    }

    fn len(&self) -> u64 {
        self.contents.get_ref().len() as u64
    }
}

impl File for BuiltInFile {
    type Metadata = Self;
    type MetadataFuture<'a> = Ready<io::Result<Self>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.clone()))
    }
}

impl AsyncRead for BuiltInFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.contents).poll_read(context, buffer)
    }
}

impl AsyncSeek for BuiltInFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.contents).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.contents).poll_complete(context)
    }
}
