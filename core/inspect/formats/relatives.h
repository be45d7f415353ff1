/* Kinds of save that are not read, but could be mistaken for one that is, or for a damaged one. */

#pragma once

#include "base/text.h"

/* A translated sentence that names the kind of @content, or NULL if it is none of them. */
const char *svl_describe_relative (SvlText content);

/* The same for a kind that is sometimes whole in a format that is read, as a web page may be in
 * XML. It is asked only of content that nothing reads whole. */
const char *svl_describe_loose_relative (SvlText content);
