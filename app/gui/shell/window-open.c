/* Routes a file or folder to the view that knows its kind. */

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "browse/patching.h"
#include "shell/window-private.h"
#include "widgets/dialogs.h"

#define HEAD_BYTES 4096
#define PATCH_START "^[^<]{0,4}(<[?!].*?>\\s*)*+<patch\\s[^>]*\\bversion="

static gsize
read_head (const char *path, char *head)
{
  FILE *stream = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rb") : NULL;
  gsize length = 0;

  if (stream) {
    length = fread (head, 1, HEAD_BYTES, stream);
    fclose (stream);
  }
  head[length] = '\0';
  return length;
}

SvlView *
svl_window_find_opener (SvlWindow *self, const char *path)
{
  char head[HEAD_BYTES + 1];
  gsize length = read_head (path, head);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  for (guint i = 0; i < SVL_N_VIEWS; i++) {
    SvlViewClass *klass = SVL_VIEW_GET_CLASS (self->views[i]);

    if (klass->can_open && klass->can_open (path, is_folder, (SvlText){ head, length }))
      return self->views[i];
  }
  return self->views[0];
}

static void
open_in_view (SvlView *view, gpointer path)
{
  SvlWindow *self = SVL_WINDOW (gtk_widget_get_root (GTK_WIDGET (view)));
  AdwViewStackPage *page = adw_view_stack_get_page (self->stack, GTK_WIDGET (view));

  svl_window_show_view (self, adw_view_stack_page_get_name (page));
  SVL_VIEW_GET_CLASS (view)->open (view, path);
}

static gboolean
is_patch (const char *path)
{
  char head[HEAD_BYTES + 1];

  read_head (path, head);
  return g_regex_match_simple (PATCH_START, head, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

void
svl_window_open (SvlWindow *self, const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);

  if (svl_session_get_file (self->session) && is_patch (path))
    svl_patching_apply (self->session, GTK_WIDGET (self), whole);
  else
    svl_view_confirm_discard (svl_window_find_opener (self, path), open_in_view,
                              g_steal_pointer (&whole), g_free);
}

void
svl_window_open_as_save (SvlWindow *self, const char *path)
{
  svl_view_confirm_discard (self->views[0], open_in_view, g_strdup (path), g_free);
}

void
svl_window_open_file (SvlWindow *self, GFile *file)
{
  g_autofree char *name = NULL;
  g_autofree char *message = NULL;

  if (g_file_peek_path (file)) {
    svl_window_open (self, g_file_peek_path (file));
    return;
  }

  name = g_file_get_parse_name (file);
  message = g_strdup_printf (_ ("“%s” is not on this computer. Copy it here first."), name);
  svl_tell (GTK_WIDGET (self), _ ("Could Not Open the File"), message);
}

static gboolean
on_drop (SvlWindow *self, const GValue *value)
{
  for (GSList *link = g_value_get_boxed (value); link; link = link->next)
    svl_window_open_file (self, link->data);
  return TRUE;
}

void
svl_window_init_opening (SvlWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));
}
