//! Holds the structs in a shader's buffers against what C++ makes of the same header.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::Linker;
use super::boundaries::Boundary;
use super::findings::placed;
use crate::dialect::Target;
use crate::preprocess::{FileSet, IncludeRequest, Included, Includes};
use crate::project::includes::Resolver;
use crate::project::{FileDiagnostic, is_shader_path, lock};
use crate::reflect::cpp::{self, HostStruct, Word};
use crate::reflect::layout::SharedStruct;
use crate::rules::links::host_layout;

type Reading = Arc<OnceLock<Vec<HostStruct>>>;

#[derive(Default)]
pub(super) struct StructReadings {
    /// Also by whether it was read in full, from a file of the host's.
    by_header: Mutex<FxHashMap<(PathBuf, bool), Reading>>,
    /// For each shared header, the file from which C++ is read in full.
    roots: Mutex<FxHashMap<PathBuf, Option<Arc<Path>>>>,
}

/// Finds C++'s includes as it does a shader's.
struct HostIncludes<'a> {
    resolver: Resolver<'a>,
    /// If given, no other file is read.
    only: Option<&'a Boundary>,
    /// The one whose structs are wanted.
    header: &'a Path,
}

impl HostIncludes<'_> {
    /// An `.inl` file holds a library's functions, which are most of its text.
    fn is_inline_code(&self, request: &IncludeRequest<'_>) -> bool {
        self.only.is_none()
            && request.path.ends_with(".inl")
            && request.includers.first() != Some(&self.header)
    }
}

impl Includes for HostIncludes<'_> {
    fn include(&self, request: &IncludeRequest<'_>) -> Included {
        let name = Path::new(request.path).file_name();
        let is_wanted = self.only.is_none_or(|shader| {
            shader
                .files
                .iter()
                .any(|file| file.path.file_name() == name)
        });
        // The standard library's headers have no suffix, and a search for each would take long.
        if !is_wanted || !request.path.contains('.') || self.is_inline_code(request) {
            return Included::Expected;
        }
        match self.resolver.find(request) {
            Some(found @ Included::File { .. }) => found,
            _ => Included::Expected,
        }
    }
}

impl Linker<'_> {
    pub(super) fn host_struct_findings(&self, own: &Boundary) -> Vec<FileDiagnostic> {
        if !own.settings.rules.is_on(&host_layout::RULE) {
            return Vec::new();
        }
        let mut all = Vec::new();
        for gpu in own
            .structs
            .iter()
            .filter(|gpu| !self.plainly_agrees(own, gpu))
        {
            let found = self.root_for(&gpu.file.path).and_then(|root| {
                self.with_host_struct(&root, None, gpu, |host| host_layout::find(gpu, host))?
            });
            all.extend(placed(FileSet::only(&gpu.file), own, Vec::from_iter(found)));
        }
        all
    }

    /// The shader's own headers are mostly enough to see that, and are far less text than the host's.
    fn plainly_agrees(&self, own: &Boundary, gpu: &SharedStruct) -> bool {
        let agrees =
            |host: &HostStruct| host.extent.is_some() && host_layout::find(gpu, host).is_none();
        self.with_host_struct(&gpu.file.path, Some(own), gpu, agrees)
            .unwrap_or(true)
    }

    fn root_for(&self, header: &Path) -> Option<Arc<Path>> {
        let mut roots = lock(&self.readings.roots);
        roots
            .entry(header.into())
            .or_insert_with(|| self.host_includer_of(header))
            .clone()
    }

    /// A file of the host's alone that includes the header, perhaps through other shared headers.
    fn host_includer_of(&self, header: &Path) -> Option<Arc<Path>> {
        let index = self.project.index()?;
        let links = index.host_links();
        let shared = [header].into_iter().chain(
            index
                .includers_of(header)
                .into_iter()
                .filter(|path| !is_shader_path(path)),
        );
        let mut includers = shared.flat_map(|path| links.includers_of(path));
        includers
            .find(|includer| {
                index
                    .includers_of(includer)
                    .iter()
                    .all(|path| !is_shader_path(path))
            })
            .cloned()
    }

    /// `None` unless C++ has just one struct of that name in that header.
    fn with_host_struct<T>(
        &self,
        root: &Path,
        only: Option<&Boundary>,
        gpu: &SharedStruct,
        look: impl FnOnce(&HostStruct) -> T,
    ) -> Option<T> {
        let header = &gpu.file.path;
        let reading = lock(&self.readings.by_header)
            .entry((header.clone(), only.is_none()))
            .or_default()
            .clone();
        let in_header = reading.get_or_init(|| self.read_structs(root, header, only));
        let mut named = in_header.iter().filter(|host| host.name == gpu.name);
        named.next().filter(|_| named.next().is_none()).map(look)
    }

    fn read_structs(&self, root: &Path, header: &Path, only: Option<&Boundary>) -> Vec<HostStruct> {
        // The host's headers are far larger than a shader's, and are freed with this copy.
        let project = &self.project.copy();
        let Ok(file) = project.files.read(root) else {
            return Vec::new();
        };
        let resolver = Resolver {
            project,
            target: &Target::default(),
            virtual_paths: &[],
        };
        let (words, header) = Word::read(
            file,
            &HostIncludes {
                resolver,
                only,
                header,
            },
            header,
        );
        let mut structs = cpp::structs_in(&words);
        structs.retain(|host| Some(host.span.file) == header);
        for host in &mut structs {
            host.members
                .retain(|member| Some(member.span.file) == header);
        }
        structs
    }
}
