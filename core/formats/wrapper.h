/* A wrapper is a layer between the bytes of a file and the text of its save: compression, an
 * archive, base64, an encoding. It remembers enough to put new content back the same way.
 * Its errors do not name a file. */

#pragma once

#include "base/buffer.h"
#include "base/progress.h"
#include "document/document.h"

typedef struct _SvlWrapper SvlWrapper;

typedef struct {
  gsize instance_size; /* Of a struct that starts with an SvlWrapper, and starts as zeros. */

  gboolean (*detect) (SvlText input);

  /* Appends what about SVL_STEP_BYTES more of the work gives to @output, and moves `position`.
   * @input is the same on every call. Broken input sets `damage` and is done, not failed. */
  SvlStep (*unwrap) (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error);

  /* Appends @content to @output, wrapped as the input was. May run on any thread. */
  gboolean (*wrap) (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error);

  void (*finalize) (SvlWrapper *wrapper); /* May be NULL. */
} SvlWrapperType;

struct _SvlWrapper {
  const SvlWrapperType *type;

  /* Set before the first step. */
  guint64 max_size;
  const char *wanted_member; /* Of an archive, or NULL. Valid only while unwrapping. */

  /* Set by the wrapper. */
  const char *name;  /* Such as "gzip" or "utf-16le". Never translated. */
  char *member;      /* The member of an archive that was taken. */
  gsize position;    /* How much of the input is done. */
  SvlDamage *damage; /* With an offset into the output. */
};

SvlWrapper *svl_wrapper_new (const SvlWrapperType *type,
                             guint64 max_size,
                             const char *wanted_member);
void svl_wrapper_free (SvlWrapper *wrapper);

/* Records that the input breaks off after @output, and returns SVL_STEP_DONE. */
SvlStep svl_wrapper_end_damaged (SvlWrapper *wrapper,
                                 SvlDamageKind kind,
                                 const SvlBuffer *output,
                                 const char *cause);

/* For wrappers that a GConverter serves: one step from @position, or the whole at once. */
GConverterResult svl_convert_step (GConverter *converter,
                                   SvlText input,
                                   gsize *position,
                                   SvlBuffer *output,
                                   GError **error);
gboolean svl_convert_all (GConverter *converter, SvlText input, SvlBuffer *output, GError **error);

extern const SvlWrapperType svl_base64_wrapper;
extern const SvlWrapperType svl_deflate_wrapper; /* gzip and zlib */
extern const SvlWrapperType svl_utf16_wrapper;

/* For text in @charset, an interned name. If that cannot give the same bytes back, the wrapper
 * reads Windows-1252 instead, which always can; its `name` says which it was. */
SvlWrapper *svl_legacy_wrapper_new (const char *charset);

#define SVL_WINDOWS_1252 "windows-1252"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlWrapper, svl_wrapper_free)
