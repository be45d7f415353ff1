#pragma once

#include <saveloupe/macros.h>

G_BEGIN_DECLS

/**
 * SVL_ERROR:
 *
 * The domain of the library's errors, whose codes are from #SvlError. A message about a file names
 * the file and the cause, and is fit to show to a person.
 */
#define SVL_ERROR (svl_error_quark ())

/**
 * SvlError:
 * @SVL_ERROR_IO: A file could not be read or written.
 * @SVL_ERROR_NOT_FOUND: There is no such file, or nothing of that name.
 * @SVL_ERROR_UNKNOWN_FORMAT: The file is not of a kind that can be read.
 * @SVL_ERROR_MALFORMED: The content is damaged, or breaks the rules of its format.
 * @SVL_ERROR_LIMIT: The content exceeds a limit on size or depth.
 * @SVL_ERROR_NEWER_VERSION: A newer program wrote the file, or a section of it.
 * @SVL_ERROR_CHANGED_ON_DISK: The file changed after it was read.
 * @SVL_ERROR_REFUSED: What was asked for is not allowed.
 * @SVL_ERROR_BUSY: Earlier work has to finish first.
 * @SVL_ERROR_CANCELLED: The work was cancelled.
 *
 * Codes in the %SVL_ERROR domain. Later versions may add more.
 */
typedef enum {
  SVL_ERROR_IO,
  SVL_ERROR_NOT_FOUND,
  SVL_ERROR_UNKNOWN_FORMAT,
  SVL_ERROR_MALFORMED,
  SVL_ERROR_LIMIT,
  SVL_ERROR_NEWER_VERSION,
  SVL_ERROR_CHANGED_ON_DISK,
  SVL_ERROR_REFUSED,
  SVL_ERROR_BUSY,
  SVL_ERROR_CANCELLED,
} SvlError;

/**
 * svl_error_quark:
 *
 * Returns: the quark behind %SVL_ERROR
 */
SVL_API GQuark svl_error_quark (void);

G_END_DECLS
