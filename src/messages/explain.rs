//! Words for an error whose type is only known at run time.

use std::error::Error;

use super::language::{Language, Phrase, Words, english_errors};
use crate::agent::Problem;
use crate::device::adb::AdbFault;
use crate::device::browser::BrowserFault;
use crate::games::IllegalBoard;
use crate::games::sliding::dataset::TooLarge;
use crate::games::sliding::{SolveError, WrongSolution};
use crate::games::twenty48::ntuple::WeightsFault;
use crate::grid::NotationError;
use crate::journal::LogFault;
use crate::profile::ProfileFault;
use crate::store::FileFault;
use crate::vision::{ModelError, Refusal};
use crate::{DecodeError, FileError};

/// An error from outside this crate keeps its own words.
pub(crate) fn explain(error: &(dyn Error + 'static), language: Language) -> String {
    fn as_words<'e, T: Words + Error + 'static>(error: &'e (dyn Error + 'static)) -> Option<&'e dyn Words> {
        error.downcast_ref::<T>().map(|error| error as _)
    }
    let known = [
        as_words::<AdbFault>,
        as_words::<BrowserFault>,
        as_words::<DecodeError>,
        as_words::<FileError>,
        as_words::<FileFault>,
        as_words::<IllegalBoard>,
        as_words::<LogFault>,
        as_words::<ModelError>,
        as_words::<NotationError>,
        as_words::<Phrase>,
        as_words::<Problem>,
        as_words::<ProfileFault>,
        as_words::<Refusal>,
        as_words::<SolveError>,
        as_words::<TooLarge>,
        as_words::<WeightsFault>,
        as_words::<WrongSolution>,
    ];
    let words = known.into_iter().find_map(|as_words| as_words(error));
    words.map_or_else(|| error.to_string(), |words| words.words(language))
}

english_errors!(FileError);

impl Words for FileError {
    fn words(&self, language: Language) -> String {
        format!("{}: {}", self.path.display(), explain(&*self.problem, language))
    }
}
