// Tries one picture, or some letters, so that a fault in either can be named and not fail a job.
#set document(title: "Probe")
#set page(width: 8cm, height: auto)
#set text(font: "Barlow")
#sys.inputs.at("letters", default: "")
#if "picture" in sys.inputs { image(sys.inputs.picture, width: 1cm, height: 1cm) }
