#include "widgets/backup-picker.h"

#include <glib/gi18n.h>

#include "inspect/saves/backups.h"
#include "widgets/dialogs.h"

static void
add_backup (SvlOptions *options, const SvlBackup *backup)
{
  g_autoptr (GDateTime) local = g_date_time_to_local (backup->time);
  /* Translators: when a backup was made, as a format for g_date_time_format(). */
  g_autofree char *time = g_date_time_format (local, _ ("%-e %b %Y, %X"));
  g_autofree char *size = g_format_size (backup->size);

  svl_options_add (options, backup->path, time, size);
}

void
svl_pick_backup (GtkWidget *parent,
                 const char *path,
                 const char *heading,
                 const char *body,
                 const char *verb,
                 SvlPickedFunc picked,
                 gpointer owner)
{
  g_autoptr (GPtrArray) backups = svl_backups_list (path);
  SvlOptions *options;

  if (backups->len == 0) {
    svl_tell (parent, _ ("No Backups Yet"),
              _ ("Each time you save this file here, the version that it replaces is kept."));
    return;
  }

  options = svl_options_new ();
  for (guint i = 0; i < backups->len; i++)
    add_backup (options, g_ptr_array_index (backups, i));
  svl_options_ask (options, parent, heading, body, verb, picked, owner);
}
