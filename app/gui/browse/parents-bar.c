#include "browse/parents-bar.h"

#include "document/path.h"
#include "inspect/browse/caption.h"
#include "shell/requests.h"
#include "widgets/links.h"

#define MAX_PARENTS 12
#define NAME_CHARACTERS 32

struct _SvlParentsBar {
  AdwBin parent_instance;

  GtkLabel *label;
  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlParentsBar, svl_parents_bar, ADW_TYPE_BIN)

static char *
dup_link (SvlParentsBar *self, const SvlDocument *document, SvlNode node)
{
  g_autofree char *caption =
    svl_node_dup_caption (document, svl_session_get_rules (self->session), node);
  g_autofree char *name = svl_node_dup_display_name (document, node);
  g_autofree char *text =
    svl_text_dup_preview (svl_text (caption ? caption : name), NAME_CHARACTERS);

  return g_markup_printf_escaped (caption ? "<a href='%u'><b>%s</b></a>" : "<a href='%u'>%s</a>",
                                  node, text);
}

static void
update (SvlParentsBar *self)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode node = svl_session_get_selection (self->session);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < MAX_PARENTS && node != SVL_NO_NODE; i++) {
    g_autofree char *link = dup_link (self, document, node);

    g_string_prepend (g_string_prepend (markup, i > 0 ? "  ›  " : ""), link);
    node = svl_node_get_parent (document, node);
  }
  gtk_label_set_markup (self->label, markup->str);
}

static void
follow_link (gpointer owner, const char *node)
{
  SvlParentsBar *self = owner;

  svl_request_reveal (self->session, (SvlNode) g_ascii_strtoull (node, NULL, 10));
}

static void
svl_parents_bar_class_init (SvlParentsBarClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "parentsbar");
}

static void
svl_parents_bar_init (SvlParentsBar *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START,
                              "single-line-mode", TRUE, "can-focus", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
  svl_label_follow_links (self->label, follow_link, self);
}

void
svl_parents_bar_set_session (SvlParentsBar *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "notify::document", G_CALLBACK (update), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (update), self);
}
