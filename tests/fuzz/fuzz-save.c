/* A file as it comes: every wrapper and encoding, and then a repair if it is damaged. */

#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

#include "inspect/archive/zip-splice.h"
#include "inspect/archive/zip.h"
#include "inspect/repair/repair.h"

#define MAX_SIZE (256 * 1024)

static void
splice (const uint8_t *data, size_t size)
{
  g_auto (SvlZipDirectory) directory = { 0 };
  g_auto (SvlBuffer) output = { 0 };

  svl_zip_directory_init (&directory, fuzz_text (data, size));
  if (directory.members->len > 0)
    svl_zip_splice (&directory, 0, svl_text ("{}"), &output, NULL);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const SvlOpenOptions options = { .max_size = MAX_SIZE };
  int descriptor = memfd_create ("save", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", descriptor);
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (write (descriptor, data, size), ==, (gssize) size);
  file = svl_save_file_open (path, &options, NULL, &error);
  close (descriptor);

  if (file) {
    g_autofree char *message = svl_save_file_dup_damage_message (file);
    g_autoptr (SvlRepair) repair = svl_repair_new (file, NULL, NULL, &error);

    g_assert_true (!message || g_utf8_validate (message, -1, NULL));
    g_assert_no_error (error);
    g_assert_null (svl_document_get_damage (repair->document));
    splice (data, size);
  } else {
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  }
  return 0;
}
