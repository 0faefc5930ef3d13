from regulars_service.process.serve import main

raise SystemExit(main())
