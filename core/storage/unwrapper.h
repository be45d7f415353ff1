/* Takes a file down to its plain content, a step at a time: reads it, peels off each wrapper in
 * turn, and settles the encoding. Every error names the file. */

#pragma once

#include "base/file.h"
#include "formats/wrapper.h"

/* All zeros is right. */
typedef struct {
  guint64 max_size;              /* 0 is SVL_DEFAULT_MAX_SIZE. */
  const char *member;            /* Of an archive. NULL is the largest that holds XML or JSON. */
  const SvlWrapperType *archive; /* A wrapper for zip, which the library itself does without. */
} SvlOpenOptions;

/* The limit that applies. @options may be NULL. */
guint64 svl_open_options_get_max_size (const SvlOpenOptions *options);

typedef struct {
  SvlBuffer content;   /* Valid UTF-8, if svl_looks_parsable(). */
  GPtrArray *wrappers; /* Of SvlWrapper, outermost first. */
  GPtrArray *warnings; /* Translated sentences. */
  const char *charset; /* For svl_parser_new(). Interned. */
  SvlFileStamp stamp;
} SvlUnwrapped;

void svl_unwrapped_clear (SvlUnwrapped *unwrapped);

/* The damage that a wrapper met, or NULL. The content then stops short. */
const SvlDamage *svl_unwrapped_get_damage (const SvlUnwrapped *unwrapped);

typedef struct _SvlUnwrapper SvlUnwrapper;

/* Does no I/O until the first step. @options may be NULL. */
SvlUnwrapper *svl_unwrapper_new (const char *path, const SvlOpenOptions *options);
void svl_unwrapper_free (SvlUnwrapper *self);

/* Works for well under a millisecond, except within an archive. */
SvlStep svl_unwrapper_step (SvlUnwrapper *self, GError **error);

/* An estimate of the share of its time that has passed, which never goes back. */
double svl_unwrapper_get_fraction (const SvlUnwrapper *self);

/* What the steps so far have shown: whether there is a wrapper, and how long the content will be.
 */
gboolean svl_unwrapper_is_wrapped (const SvlUnwrapper *self);
guint64 svl_unwrapper_guess_size (const SvlUnwrapper *self);

/* Once a step has returned SVL_STEP_DONE, moves the result to @unwrapped. */
void svl_unwrapper_finish (SvlUnwrapper *self, SvlUnwrapped *unwrapped);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlUnwrapper, svl_unwrapper_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlUnwrapped, svl_unwrapped_clear)
