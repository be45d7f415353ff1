#include "browse/source-dialog.h"

#include <glib/gi18n.h>

#include "document/path.h"
#include "inspect/browse/rewriting.h"
#include "inspect/source/source.h"
#include "shell/edits.h"
#include "shell/requests.h"
#include "widgets/notice.h"
#include "widgets/plain-text.h"
#include "widgets/source-view.h"

#define WIDTH 72
#define MARGIN 12

struct _SvlSourceDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkButton *apply;
  SvlNotice *problem;
  GtkScrolledWindow *frame;
  GtkTextView *text;

  SvlSession *session;
  SvlEditRequest request;
  SvlDocument *document; /* As it was when the dialog opened. */
  SvlIndented *indented; /* NULL for a new child. */
};

G_DEFINE_FINAL_TYPE (SvlSourceDialog, svl_source_dialog, ADW_TYPE_WINDOW)

static void
on_apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlSourceDialog *self = SVL_SOURCE_DIALOG (widget);
  g_autofree char *text = svl_text_view_dup_text (self->text);
  g_autofree char *source =
    self->indented
      ? svl_node_dup_edited_source (self->document, self->request.node, self->indented, text)
      : NULL;
  SvlEditRequest request = { self->request.kind, self->request.node, source ? source : text };
  g_autoptr (GError) error = NULL;

  if (svl_edits_request (self->session, &request, &error))
    gtk_window_destroy (GTK_WINDOW (self));
  else
    svl_notice_set_text (self->problem, error->message);
}

static void
svl_source_dialog_finalize (GObject *object)
{
  SvlSourceDialog *self = SVL_SOURCE_DIALOG (object);

  g_clear_pointer (&self->indented, svl_indented_free);
  svl_document_unref (self->document);

  G_OBJECT_CLASS (svl_source_dialog_parent_class)->finalize (object);
}

static void
svl_source_dialog_class_init (SvlSourceDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_source_dialog_finalize;

  g_type_ensure (SVL_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/source-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSourceDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlSourceDialog, apply);
  gtk_widget_class_bind_template_child (widget_class, SvlSourceDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, SvlSourceDialog, frame);
  gtk_widget_class_install_action (widget_class, "source.apply", NULL, on_apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
svl_source_dialog_init (SvlSourceDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->text = GTK_TEXT_VIEW (svl_source_view_new (TRUE));
  g_object_set (self->text, "wrap-mode", GTK_WRAP_WORD_CHAR, "top-margin", MARGIN, "bottom-margin",
                MARGIN, "left-margin", MARGIN, "right-margin", MARGIN, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->text), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Source"), -1);
  gtk_scrolled_window_set_child (self->frame, GTK_WIDGET (self->text));
}

void
svl_source_dialog_present (GtkWidget *parent, SvlSession *session, SvlEditKind kind, SvlNode node)
{
  SvlDocument *document = svl_session_get_document (session);
  gboolean is_new = kind == SVL_EDIT_APPEND;
  g_autoptr (SvlIndented) indented =
    is_new ? NULL : svl_indented_new (document, node, SVL_MAX_EDITABLE_BYTES, WIDTH);
  g_autofree char *text = is_new ? g_strdup (svl_node_get_example_child (document, node))
                                 : svl_indented_dup_text (indented);
  g_autofree char *path = svl_node_dup_path (document, node);
  SvlSourceDialog *self;

  if (indented && (indented->is_cut || strlen (indented->source->str) < indented->source->len ||
                   !svl_text_is_editable (svl_text (text)))) {
    svl_request_toast (session, _ ("This is too large to edit as source; select a part of it"));
    return;
  }

  self = g_object_new (SVL_TYPE_SOURCE_DIALOG, "transient-for", gtk_widget_get_root (parent),
                       "title", is_new ? _ ("Insert Child") : _ ("Edit Source"), NULL);
  self->session = session;
  self->request = (SvlEditRequest){ kind, node };
  self->document = svl_document_ref (document);
  self->indented = g_steal_pointer (&indented);
  svl_session_observe (session, "closing", G_CALLBACK (gtk_window_destroy), self);

  adw_window_title_set_title (self->heading, gtk_window_get_title (GTK_WINDOW (self)));
  adw_window_title_set_subtitle (self->heading, path);
  gtk_button_set_label (self->apply, is_new ? _ ("_Insert") : _ ("_Apply"));
  svl_source_view_set_format (self->text, svl_node_get_format_name (document, node));
  svl_text_view_set_text (self->text, text, is_new);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->text));
}
