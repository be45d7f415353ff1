/* What callbacks ask of a load: links, prefabs, and warnings about both. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "persist/load.h"

#define MOST_WARNINGS 100
#define LINKS_PER_PIECE 1024

void
svl_load_warn (SvlLoad *load, const char *format, ...)
{
  va_list arguments;

  if (load->n_warnings++ >= MOST_WARNINGS)
    return;

  va_start (arguments, format);
  g_ptr_array_add (load->warnings, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
svl_load_sum_up_warnings (SvlLoad *load)
{
  guint64 n_more = load->n_warnings - MIN (load->n_warnings, MOST_WARNINGS);
  g_autofree char *count = NULL;

  if (n_more == 0)
    return;

  count = svl_format_count (n_more);
  g_ptr_array_add (load->warnings,
                   g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "There is %s more warning",
                                                 "There are %s more warnings", (gulong) n_more),
                                    count));
}

const char *const *
svl_load_get_warnings (const SvlLoad *load)
{
  g_return_val_if_fail (load, NULL);

  return (const char *const *) load->warnings->pdata;
}

/* A save can have very many bad ids, and looking up a translation for each would take a while. */
static void
warn_of_id (SvlLoad *load, const char *untranslated, const SvlSpace *space, guint64 id)
{
  g_autofree char *object = NULL;

  if (load->n_warnings >= MOST_WARNINGS) {
    load->n_warnings++;
    return;
  }

  object = g_strdup_printf ("%s %" G_GUINT64_FORMAT, svl_space_get_name (space), id);
  svl_load_warn (load, "%s: %s", object, _ (untranslated));
}

void
svl_load_register (SvlLoad *load, const char *space, guint64 id, gpointer object)
{
  SvlSpace *found = svl_registry_get_space (load->store->registry, space);
  gpointer other = svl_space_get (found, id);

  if (other && other != object)
    warn_of_id (load, N_ ("Two objects have this id, and links lead to the first"), found, id);
  else if (id != 0)
    svl_space_set (found, id, object);
}

void
svl_load_link (SvlLoad *load, const char *space, guint64 id, gpointer pointer)
{
  SvlBuffer *links;
  GError *error = NULL;

  g_return_if_fail (load && space && pointer);

  *(gpointer *) pointer = NULL;
  if (id == 0)
    return;

  links = &load->links;
  if (sizeof (SvlLink) >= links->capacity - links->length &&
      !svl_buffer_reserve (links, sizeof (SvlLink), &error)) {
    svl_load_fail (load, error);
    return;
  }

  *(SvlLink *) (gpointer) (links->data + links->length) =
    (SvlLink){ svl_registry_get_space (load->store->registry, space), id, pointer };
  links->length += sizeof (SvlLink);
  load->n_links++;
}

SvlResult
svl_load_resolve_links (SvlLoad *load, SvlJob *job)
{
  const SvlLink *links = (gconstpointer) load->links.data;
  guint64 end = MIN (load->n_tried + LINKS_PER_PIECE, load->n_links);

  load->cursor.items += end - load->n_tried;
  for (; load->n_tried < end; load->n_tried++) {
    const SvlLink *link = &links[load->n_tried];

    *link->pointer = svl_space_get (link->space, link->id);
    if (*link->pointer)
      load->n_resolved++;
    else
      warn_of_id (load, N_ ("A link leads here, but there is no such object"), link->space,
                  link->id);
  }

  load->cursor.fraction = (double) end / (double) MAX (load->n_links, 1);
  return end < load->n_links ? SVL_RESULT_AGAIN : SVL_RESULT_DONE;
}

const char *
svl_load_get_prefab (SvlLoad *load, SvlRecord *record, const char *key)
{
  const char *id;
  const char *path;

  g_return_val_if_fail (load && load->options.listfile, NULL);

  id = svl_record_get_string (record, key, "");
  path = svl_listfile_get_path (load->options.listfile, id);
  if (!path)
    svl_load_warn (load, _ ("The prefab “%s” is not in the listfile"), id);
  return path;
}
