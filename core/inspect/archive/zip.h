#pragma once

#include "formats/wrapper.h"

/* For SvlOpenOptions.archive. Wrapping again keeps every other member's name, content and time. */
extern const SvlWrapperType svl_zip_wrapper;
