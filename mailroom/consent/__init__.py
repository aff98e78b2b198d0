"""Who must not be mailed: opt-outs, bounces and complaints."""
