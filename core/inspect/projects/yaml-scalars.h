#pragma once

#include "base/text.h"

/* Every key and value in the YAML @text, decoded, as far as it is well formed. */
GPtrArray *svl_yaml_dup_scalars (SvlText text);
