#include "references/references-view.h"

struct _SvlReferencesView {
  SvlView parent_instance;
};

G_DEFINE_FINAL_TYPE (SvlReferencesView, svl_references_view, SVL_TYPE_VIEW)

static void
svl_references_view_class_init (SvlReferencesViewClass *klass)
{
  gtk_widget_class_set_template_from_resource (
    GTK_WIDGET_CLASS (klass), "/org/saveloupe/Saveloupe/references/references-view.ui");
}

static void
svl_references_view_init (SvlReferencesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
